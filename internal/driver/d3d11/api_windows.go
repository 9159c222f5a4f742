package d3d11

// This file restates what the package uses of Direct3D and DXGI. Each declaration's comment is its
// name in C, by which the tests check it against the headers.

// method is a place in an interface's table of functions.
type method int

const (
	queryInterface method = 0 // IUnknown::QueryInterface
	release        method = 2 // IUnknown::Release

	createBuffer              method = 3  // ID3D11Device::CreateBuffer
	createTexture2D           method = 5  // ID3D11Device::CreateTexture2D
	createShaderResourceView  method = 7  // ID3D11Device::CreateShaderResourceView
	createUnorderedAccessView method = 8  // ID3D11Device::CreateUnorderedAccessView
	createRenderTargetView    method = 9  // ID3D11Device::CreateRenderTargetView
	createDepthStencilView    method = 10 // ID3D11Device::CreateDepthStencilView
	createInputLayout         method = 11 // ID3D11Device::CreateInputLayout
	createVertexShader        method = 12 // ID3D11Device::CreateVertexShader
	createPixelShader         method = 15 // ID3D11Device::CreatePixelShader
	createComputeShader       method = 18 // ID3D11Device::CreateComputeShader
	createBlendState          method = 20 // ID3D11Device::CreateBlendState
	createDepthStencilState   method = 21 // ID3D11Device::CreateDepthStencilState
	createRasterizerState     method = 22 // ID3D11Device::CreateRasterizerState
	createSamplerState        method = 23 // ID3D11Device::CreateSamplerState
	createQuery               method = 24 // ID3D11Device::CreateQuery
	checkFormatSupport        method = 29 // ID3D11Device::CheckFormatSupport
	getDeviceRemovedReason    method = 39 // ID3D11Device::GetDeviceRemovedReason

	vsSetConstantBuffers         method = 7   // ID3D11DeviceContext::VSSetConstantBuffers
	psSetShaderResources         method = 8   // ID3D11DeviceContext::PSSetShaderResources
	psSetShader                  method = 9   // ID3D11DeviceContext::PSSetShader
	psSetSamplers                method = 10  // ID3D11DeviceContext::PSSetSamplers
	vsSetShader                  method = 11  // ID3D11DeviceContext::VSSetShader
	mapResource                  method = 14  // ID3D11DeviceContext::Map
	unmapResource                method = 15  // ID3D11DeviceContext::Unmap
	psSetConstantBuffers         method = 16  // ID3D11DeviceContext::PSSetConstantBuffers
	iaSetInputLayout             method = 17  // ID3D11DeviceContext::IASetInputLayout
	iaSetVertexBuffers           method = 18  // ID3D11DeviceContext::IASetVertexBuffers
	iaSetIndexBuffer             method = 19  // ID3D11DeviceContext::IASetIndexBuffer
	drawIndexedInstanced         method = 20  // ID3D11DeviceContext::DrawIndexedInstanced
	drawInstanced                method = 21  // ID3D11DeviceContext::DrawInstanced
	iaSetPrimitiveTopology       method = 24  // ID3D11DeviceContext::IASetPrimitiveTopology
	vsSetShaderResources         method = 25  // ID3D11DeviceContext::VSSetShaderResources
	vsSetSamplers                method = 26  // ID3D11DeviceContext::VSSetSamplers
	beginQuery                   method = 27  // ID3D11DeviceContext::Begin
	endQuery                     method = 28  // ID3D11DeviceContext::End
	getData                      method = 29  // ID3D11DeviceContext::GetData
	omSetRenderTargets           method = 33  // ID3D11DeviceContext::OMSetRenderTargets
	omSetBlendState              method = 35  // ID3D11DeviceContext::OMSetBlendState
	omSetDepthStencilState       method = 36  // ID3D11DeviceContext::OMSetDepthStencilState
	drawIndexedInstancedIndirect method = 39  // ID3D11DeviceContext::DrawIndexedInstancedIndirect
	drawInstancedIndirect        method = 40  // ID3D11DeviceContext::DrawInstancedIndirect
	dispatch                     method = 41  // ID3D11DeviceContext::Dispatch
	dispatchIndirect             method = 42  // ID3D11DeviceContext::DispatchIndirect
	rsSetState                   method = 43  // ID3D11DeviceContext::RSSetState
	rsSetViewports               method = 44  // ID3D11DeviceContext::RSSetViewports
	rsSetScissorRects            method = 45  // ID3D11DeviceContext::RSSetScissorRects
	copySubresourceRegion        method = 46  // ID3D11DeviceContext::CopySubresourceRegion
	updateSubresource            method = 48  // ID3D11DeviceContext::UpdateSubresource
	clearRenderTargetView        method = 50  // ID3D11DeviceContext::ClearRenderTargetView
	clearUnorderedAccessViewUint method = 51  // ID3D11DeviceContext::ClearUnorderedAccessViewUint
	clearDepthStencilView        method = 53  // ID3D11DeviceContext::ClearDepthStencilView
	generateMips                 method = 54  // ID3D11DeviceContext::GenerateMips
	csSetShaderResources         method = 67  // ID3D11DeviceContext::CSSetShaderResources
	csSetUnorderedAccessViews    method = 68  // ID3D11DeviceContext::CSSetUnorderedAccessViews
	csSetShader                  method = 69  // ID3D11DeviceContext::CSSetShader
	csSetSamplers                method = 70  // ID3D11DeviceContext::CSSetSamplers
	csSetConstantBuffers         method = 71  // ID3D11DeviceContext::CSSetConstantBuffers
	clearState                   method = 110 // ID3D11DeviceContext::ClearState
	flush                        method = 111 // ID3D11DeviceContext::Flush

	clearStoredMessages  method = 4 // ID3D11InfoQueue::ClearStoredMessages
	getMessage           method = 5 // ID3D11InfoQueue::GetMessage
	getNumStoredMessages method = 8 // ID3D11InfoQueue::GetNumStoredMessages

	getAdapter             method = 7  // IDXGIDevice1::GetAdapter
	setMaximumFrameLatency method = 12 // IDXGIDevice1::SetMaximumFrameLatency

	getParent method = 6  // IDXGIAdapter1::GetParent
	getDesc1  method = 10 // IDXGIAdapter1::GetDesc1

	makeWindowAssociation      method = 8  // IDXGIFactory6::MakeWindowAssociation
	enumAdapters1              method = 12 // IDXGIFactory6::EnumAdapters1
	createSwapChainForHwnd     method = 15 // IDXGIFactory6::CreateSwapChainForHwnd
	checkFeatureSupport        method = 28 // IDXGIFactory6::CheckFeatureSupport
	enumAdapterByGPUPreference method = 29 // IDXGIFactory6::EnumAdapterByGpuPreference

	present       method = 8  // IDXGISwapChain1::Present
	getBuffer     method = 9  // IDXGISwapChain1::GetBuffer
	resizeBuffers method = 13 // IDXGISwapChain1::ResizeBuffers
)

var (
	iidTexture2D = guid{0x6f15aaf2, 0xd208, 0x4e89, [8]byte{0x9a, 0xb4, 0x48, 0x95, 0x35, 0xd3, 0x4f, 0x9c}} // IID_ID3D11Texture2D
	iidInfoQueue = guid{0x6543dbb6, 0x1b48, 0x42f5, [8]byte{0xab, 0x82, 0xe9, 0x7e, 0xc7, 0x43, 0x26, 0xf6}} // IID_ID3D11InfoQueue
	iidDevice1   = guid{0x77db970f, 0x6276, 0x48ba, [8]byte{0xba, 0x28, 0x07, 0x01, 0x43, 0xb4, 0x39, 0x2c}} // IID_IDXGIDevice1
	iidAdapter1  = guid{0x29038f61, 0x3839, 0x4626, [8]byte{0x91, 0xfd, 0x08, 0x68, 0x79, 0x01, 0x1a, 0x05}} // IID_IDXGIAdapter1
	iidFactory2  = guid{0x50c83a1c, 0xe072, 0x4c48, [8]byte{0x87, 0xb0, 0x36, 0x30, 0xfa, 0x36, 0xa6, 0xd0}} // IID_IDXGIFactory2
	iidFactory5  = guid{0x7632e1f5, 0xee65, 0x4dca, [8]byte{0x87, 0xfd, 0x84, 0xcd, 0x75, 0xf8, 0x83, 0x8d}} // IID_IDXGIFactory5
	iidFactory6  = guid{0xc1b6694f, 0xff09, 0x44a9, [8]byte{0xb0, 0x3c, 0x77, 0x90, 0x0a, 0x0a, 0x1d, 0x17}} // IID_IDXGIFactory6
)

const (
	resultOutOfMemory   = 0x8007000e // E_OUTOFMEMORY
	resultInvalidArg    = 0x80070057 // E_INVALIDARG
	resultInvalidCall   = 0x887a0001 // DXGI_ERROR_INVALID_CALL
	resultUnsupported   = 0x887a0004 // DXGI_ERROR_UNSUPPORTED
	resultDeviceRemoved = 0x887a0005 // DXGI_ERROR_DEVICE_REMOVED
	resultDeviceHung    = 0x887a0006 // DXGI_ERROR_DEVICE_HUNG
	resultDeviceReset   = 0x887a0007 // DXGI_ERROR_DEVICE_RESET
	resultDriverError   = 0x887a0020 // DXGI_ERROR_DRIVER_INTERNAL_ERROR

	sdkVersion           = 7       // D3D11_SDK_VERSION
	featureLevel11       = 0xb000  // D3D_FEATURE_LEVEL_11_0
	driverOfAdapter      = 0       // D3D_DRIVER_TYPE_UNKNOWN
	driverWARP           = 5       // D3D_DRIVER_TYPE_WARP
	createDebug          = 0x2     // D3D11_CREATE_DEVICE_DEBUG
	preferFastGPU        = 2       // DXGI_GPU_PREFERENCE_HIGH_PERFORMANCE
	adapterSoftware      = 0x2     // DXGI_ADAPTER_FLAG_SOFTWARE
	severityWarning      = 2       // D3D11_MESSAGE_SEVERITY_WARNING
	messageNoColorTarget = 3146081 // D3D11_MESSAGE_ID_DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET

	subpixelBits      = 8   // D3D10_SUBPIXEL_FRACTIONAL_BIT_COUNT
	bufferElementBits = 27  // D3D11_REQ_BUFFER_RESOURCE_TEXEL_COUNT_2_TO_EXP
	constantSlots     = 14  // D3D11_COMMONSHADER_CONSTANT_BUFFER_API_SLOT_COUNT
	samplerSlots      = 16  // D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT
	readSlots         = 128 // D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT
	storageSlots      = 8   // D3D11_PS_CS_UAV_REGISTER_COUNT

	usageDynamic = 2       // D3D11_USAGE_DYNAMIC
	usageStaging = 3       // D3D11_USAGE_STAGING
	cpuWrite     = 0x10000 // D3D11_CPU_ACCESS_WRITE
	cpuRead      = 0x20000 // D3D11_CPU_ACCESS_READ
	mapRead      = 1       // D3D11_MAP_READ
	mapWrite     = 2       // D3D11_MAP_WRITE
	mapDiscard   = 4       // D3D11_MAP_WRITE_DISCARD

	bindVertex           = 0x1    // D3D11_BIND_VERTEX_BUFFER
	bindIndex            = 0x2    // D3D11_BIND_INDEX_BUFFER
	bindConstant         = 0x4    // D3D11_BIND_CONSTANT_BUFFER
	bindRead             = 0x8    // D3D11_BIND_SHADER_RESOURCE
	bindColor            = 0x20   // D3D11_BIND_RENDER_TARGET
	bindDepth            = 0x40   // D3D11_BIND_DEPTH_STENCIL
	bindStorage          = 0x80   // D3D11_BIND_UNORDERED_ACCESS
	miscGenerateMips     = 0x1    // D3D11_RESOURCE_MISC_GENERATE_MIPS
	miscCube             = 0x4    // D3D11_RESOURCE_MISC_TEXTURECUBE
	miscIndirect         = 0x10   // D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS
	miscStructured       = 0x40   // D3D11_RESOURCE_MISC_BUFFER_STRUCTURED
	supportsGenerateMips = 0x2000 // D3D11_FORMAT_SUPPORT_MIP_AUTOGEN

	readBuffer    = 1   // D3D11_SRV_DIMENSION_BUFFER
	readFlat      = 4   // D3D11_SRV_DIMENSION_TEXTURE2D
	readArray     = 5   // D3D11_SRV_DIMENSION_TEXTURE2DARRAY
	readCube      = 9   // D3D11_SRV_DIMENSION_TEXTURECUBE
	storageBuffer = 1   // D3D11_UAV_DIMENSION_BUFFER
	storageFlat   = 4   // D3D11_UAV_DIMENSION_TEXTURE2D
	storageArray  = 5   // D3D11_UAV_DIMENSION_TEXTURE2DARRAY
	colorFlat     = 4   // D3D11_RTV_DIMENSION_TEXTURE2D
	colorArray    = 5   // D3D11_RTV_DIMENSION_TEXTURE2DARRAY
	depthFlat     = 3   // D3D11_DSV_DIMENSION_TEXTURE2D
	depthArray    = 4   // D3D11_DSV_DIMENSION_TEXTURE2DARRAY
	clearDepth    = 0x1 // D3D11_CLEAR_DEPTH

	formatFloat4     = 2  // DXGI_FORMAT_R32G32B32A32_FLOAT
	formatUint4      = 3  // DXGI_FORMAT_R32G32B32A32_UINT
	formatInt4       = 4  // DXGI_FORMAT_R32G32B32A32_SINT
	formatFloat3     = 6  // DXGI_FORMAT_R32G32B32_FLOAT
	formatUint3      = 7  // DXGI_FORMAT_R32G32B32_UINT
	formatInt3       = 8  // DXGI_FORMAT_R32G32B32_SINT
	formatHalf4      = 10 // DXGI_FORMAT_R16G16B16A16_FLOAT
	formatUshort4    = 12 // DXGI_FORMAT_R16G16B16A16_UINT
	formatFloat2     = 16 // DXGI_FORMAT_R32G32_FLOAT
	formatUint2      = 17 // DXGI_FORMAT_R32G32_UINT
	formatInt2       = 18 // DXGI_FORMAT_R32G32_SINT
	formatRGBA8      = 28 // DXGI_FORMAT_R8G8B8A8_UNORM
	formatSRGBA8     = 29 // DXGI_FORMAT_R8G8B8A8_UNORM_SRGB
	formatByte4      = 30 // DXGI_FORMAT_R8G8B8A8_UINT
	formatHalf2      = 34 // DXGI_FORMAT_R16G16_FLOAT
	formatTypeless32 = 39 // DXGI_FORMAT_R32_TYPELESS
	formatDepth32    = 40 // DXGI_FORMAT_D32_FLOAT
	formatFloat1     = 41 // DXGI_FORMAT_R32_FLOAT
	formatUint1      = 42 // DXGI_FORMAT_R32_UINT
	formatInt1       = 43 // DXGI_FORMAT_R32_SINT
	formatUshort1    = 57 // DXGI_FORMAT_R16_UINT
	formatR8         = 61 // DXGI_FORMAT_R8_UNORM

	perInstance           = 1   // D3D11_INPUT_PER_INSTANCE_DATA
	topologyPoints        = 1   // D3D11_PRIMITIVE_TOPOLOGY_POINTLIST
	topologyLines         = 2   // D3D11_PRIMITIVE_TOPOLOGY_LINELIST
	topologyLineStrip     = 3   // D3D11_PRIMITIVE_TOPOLOGY_LINESTRIP
	topologyTriangles     = 4   // D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST
	topologyTriangleStrip = 5   // D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP
	fillWireframe         = 2   // D3D11_FILL_WIREFRAME
	fillSolid             = 3   // D3D11_FILL_SOLID
	cullNone              = 1   // D3D11_CULL_NONE
	cullFront             = 2   // D3D11_CULL_FRONT
	cullBack              = 3   // D3D11_CULL_BACK
	stencilKeep           = 1   // D3D11_STENCIL_OP_KEEP
	writeDepth            = 1   // D3D11_DEPTH_WRITE_MASK_ALL
	writeColor            = 0xf // D3D11_COLOR_WRITE_ENABLE_ALL

	blendZero               = 1  // D3D11_BLEND_ZERO
	blendOne                = 2  // D3D11_BLEND_ONE
	blendSourceColor        = 3  // D3D11_BLEND_SRC_COLOR
	blendInverseSourceColor = 4  // D3D11_BLEND_INV_SRC_COLOR
	blendSourceAlpha        = 5  // D3D11_BLEND_SRC_ALPHA
	blendInverseSourceAlpha = 6  // D3D11_BLEND_INV_SRC_ALPHA
	blendTargetAlpha        = 7  // D3D11_BLEND_DEST_ALPHA
	blendInverseTargetAlpha = 8  // D3D11_BLEND_INV_DEST_ALPHA
	blendTargetColor        = 9  // D3D11_BLEND_DEST_COLOR
	blendInverseTargetColor = 10 // D3D11_BLEND_INV_DEST_COLOR
	blendAdd                = 1  // D3D11_BLEND_OP_ADD
	blendSubtract           = 2  // D3D11_BLEND_OP_SUBTRACT
	blendReverseSubtract    = 3  // D3D11_BLEND_OP_REV_SUBTRACT
	blendMin                = 4  // D3D11_BLEND_OP_MIN
	blendMax                = 5  // D3D11_BLEND_OP_MAX

	compareNever        = 1 // D3D11_COMPARISON_NEVER
	compareLess         = 2 // D3D11_COMPARISON_LESS
	compareEqual        = 3 // D3D11_COMPARISON_EQUAL
	compareLessEqual    = 4 // D3D11_COMPARISON_LESS_EQUAL
	compareGreater      = 5 // D3D11_COMPARISON_GREATER
	compareNotEqual     = 6 // D3D11_COMPARISON_NOT_EQUAL
	compareGreaterEqual = 7 // D3D11_COMPARISON_GREATER_EQUAL
	compareAlways       = 8 // D3D11_COMPARISON_ALWAYS

	filterLinearMip   = 0x1  // D3D11_FILTER_MIN_MAG_POINT_MIP_LINEAR
	filterLinearMag   = 0x4  // D3D11_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT
	filterLinearMin   = 0x10 // D3D11_FILTER_MIN_LINEAR_MAG_MIP_POINT
	filterAnisotropic = 0x55 // D3D11_FILTER_ANISOTROPIC
	filterComparison  = 0x80 // D3D11_FILTER_COMPARISON_MIN_MAG_MIP_POINT
	addressRepeat     = 1    // D3D11_TEXTURE_ADDRESS_WRAP
	addressMirror     = 2    // D3D11_TEXTURE_ADDRESS_MIRROR
	addressClamp      = 3    // D3D11_TEXTURE_ADDRESS_CLAMP

	queryEvent     = 0 // D3D11_QUERY_EVENT
	queryTimestamp = 2 // D3D11_QUERY_TIMESTAMP
	queryDisjoint  = 3 // D3D11_QUERY_TIMESTAMP_DISJOINT

	featureTearing   = 0     // DXGI_FEATURE_PRESENT_ALLOW_TEARING
	swapUsageTarget  = 0x20  // DXGI_USAGE_RENDER_TARGET_OUTPUT
	swapFlipDiscard  = 4     // DXGI_SWAP_EFFECT_FLIP_DISCARD
	swapAllowTearing = 0x800 // DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING
	swapIgnoreAlpha  = 3     // DXGI_ALPHA_MODE_IGNORE
	presentTearing   = 0x200 // DXGI_PRESENT_ALLOW_TEARING
	noAltEnter       = 0x2   // DXGI_MWA_NO_ALT_ENTER
)
