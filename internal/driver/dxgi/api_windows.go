package dxgi

// This file restates what the package uses of DXGI and Direct3D. Each declaration's comment gives its
// names in C, by which the tests check it against the headers.

// Method is a place in an interface's table of functions.
type Method int

const (
	queryInterface Method = 0 // IUnknown::QueryInterface
	release        Method = 2 // IUnknown::Release

	clearStoredMessages  Method = 4 // ID3D11InfoQueue::ClearStoredMessages, ID3D12InfoQueue::ClearStoredMessages
	getMessage           Method = 5 // ID3D11InfoQueue::GetMessage, ID3D12InfoQueue::GetMessage
	getNumStoredMessages Method = 8 // ID3D11InfoQueue::GetNumStoredMessages, ID3D12InfoQueue::GetNumStoredMessages

	getParent             Method = 6  // IDXGIAdapter1::GetParent
	checkInterfaceSupport Method = 9  // IDXGIAdapter1::CheckInterfaceSupport
	getDesc1              Method = 10 // IDXGIAdapter1::GetDesc1

	makeWindowAssociation      Method = 8  // IDXGIFactory6::MakeWindowAssociation
	enumAdapters1              Method = 12 // IDXGIFactory6::EnumAdapters1
	createSwapChainForHwnd     Method = 15 // IDXGIFactory6::CreateSwapChainForHwnd
	enumWarpAdapter            Method = 27 // IDXGIFactory6::EnumWarpAdapter
	checkFeatureSupport        Method = 28 // IDXGIFactory6::CheckFeatureSupport
	enumAdapterByGPUPreference Method = 29 // IDXGIFactory6::EnumAdapterByGpuPreference

	present                   Method = 8  // IDXGISwapChain3::Present
	getBuffer                 Method = 9  // IDXGISwapChain3::GetBuffer
	resizeBuffers             Method = 13 // IDXGISwapChain3::ResizeBuffers
	getCurrentBackBufferIndex Method = 36 // IDXGISwapChain3::GetCurrentBackBufferIndex
)

var (
	iidAdapter1   = GUID{0x29038f61, 0x3839, 0x4626, [8]byte{0x91, 0xfd, 0x08, 0x68, 0x79, 0x01, 0x1a, 0x05}} // IID_IDXGIAdapter1
	iidDevice     = GUID{0x54ec77fa, 0x1377, 0x44e6, [8]byte{0x8c, 0x32, 0x88, 0xfd, 0x5f, 0x44, 0xc8, 0x4c}} // IID_IDXGIDevice
	iidFactory2   = GUID{0x50c83a1c, 0xe072, 0x4c48, [8]byte{0x87, 0xb0, 0x36, 0x30, 0xfa, 0x36, 0xa6, 0xd0}} // IID_IDXGIFactory2
	iidFactory4   = GUID{0x1bc6ea02, 0xef36, 0x464f, [8]byte{0xbf, 0x0c, 0x21, 0xca, 0x39, 0xe5, 0x16, 0x8a}} // IID_IDXGIFactory4
	iidFactory5   = GUID{0x7632e1f5, 0xee65, 0x4dca, [8]byte{0x87, 0xfd, 0x84, 0xcd, 0x75, 0xf8, 0x83, 0x8d}} // IID_IDXGIFactory5
	iidFactory6   = GUID{0xc1b6694f, 0xff09, 0x44a9, [8]byte{0xb0, 0x3c, 0x77, 0x90, 0x0a, 0x0a, 0x1d, 0x17}} // IID_IDXGIFactory6
	iidSwapChain3 = GUID{0x94d99bdb, 0xf1f8, 0x4ab0, [8]byte{0xb2, 0x36, 0x7d, 0xa0, 0x17, 0x0e, 0xda, 0xb1}} // IID_IDXGISwapChain3
)

// Results, limits and formats, some of which the back ends use themselves.
const (
	ResultOutOfMemory   = 0x8007000e // E_OUTOFMEMORY
	resultInvalidArg    = 0x80070057 // E_INVALIDARG
	resultInvalidCall   = 0x887a0001 // DXGI_ERROR_INVALID_CALL
	ResultUnsupported   = 0x887a0004 // DXGI_ERROR_UNSUPPORTED
	resultDeviceRemoved = 0x887a0005 // DXGI_ERROR_DEVICE_REMOVED
	resultDeviceHung    = 0x887a0006 // DXGI_ERROR_DEVICE_HUNG
	resultDeviceReset   = 0x887a0007 // DXGI_ERROR_DEVICE_RESET
	resultDriverError   = 0x887a0020 // DXGI_ERROR_DRIVER_INTERNAL_ERROR

	FeatureLevel11  = 0xb000 // D3D_FEATURE_LEVEL_11_0
	preferFastGPU   = 2      // DXGI_GPU_PREFERENCE_HIGH_PERFORMANCE
	adapterSoftware = 0x2    // DXGI_ADAPTER_FLAG_SOFTWARE
	severityWarning = 2      // D3D11_MESSAGE_SEVERITY_WARNING, D3D12_MESSAGE_SEVERITY_WARNING

	subpixelBits      = 8  // D3D10_SUBPIXEL_FRACTIONAL_BIT_COUNT
	BufferElementBits = 27 // D3D11_REQ_BUFFER_RESOURCE_TEXEL_COUNT_2_TO_EXP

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
	FormatRGBA8      = 28 // DXGI_FORMAT_R8G8B8A8_UNORM
	formatSRGBA8     = 29 // DXGI_FORMAT_R8G8B8A8_UNORM_SRGB
	formatByte4      = 30 // DXGI_FORMAT_R8G8B8A8_UINT
	formatHalf2      = 34 // DXGI_FORMAT_R16G16_FLOAT
	formatTypeless32 = 39 // DXGI_FORMAT_R32_TYPELESS
	FormatDepth32    = 40 // DXGI_FORMAT_D32_FLOAT
	formatFloat1     = 41 // DXGI_FORMAT_R32_FLOAT
	formatUint1      = 42 // DXGI_FORMAT_R32_UINT
	formatInt1       = 43 // DXGI_FORMAT_R32_SINT
	formatUshort1    = 57 // DXGI_FORMAT_R16_UINT
	formatR8         = 61 // DXGI_FORMAT_R8_UNORM
)

const (
	perInstance           = 1   // D3D11_INPUT_PER_INSTANCE_DATA, D3D12_INPUT_CLASSIFICATION_PER_INSTANCE_DATA
	topologyPoints        = 1   // D3D_PRIMITIVE_TOPOLOGY_POINTLIST
	topologyLines         = 2   // D3D_PRIMITIVE_TOPOLOGY_LINELIST
	topologyLineStrip     = 3   // D3D_PRIMITIVE_TOPOLOGY_LINESTRIP
	topologyTriangles     = 4   // D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST
	topologyTriangleStrip = 5   // D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP
	fillWireframe         = 2   // D3D11_FILL_WIREFRAME, D3D12_FILL_MODE_WIREFRAME
	fillSolid             = 3   // D3D11_FILL_SOLID, D3D12_FILL_MODE_SOLID
	cullNone              = 1   // D3D11_CULL_NONE, D3D12_CULL_MODE_NONE
	cullFront             = 2   // D3D11_CULL_FRONT, D3D12_CULL_MODE_FRONT
	cullBack              = 3   // D3D11_CULL_BACK, D3D12_CULL_MODE_BACK
	stencilKeep           = 1   // D3D11_STENCIL_OP_KEEP, D3D12_STENCIL_OP_KEEP
	writeDepth            = 1   // D3D11_DEPTH_WRITE_MASK_ALL, D3D12_DEPTH_WRITE_MASK_ALL
	writeColor            = 0xf // D3D11_COLOR_WRITE_ENABLE_ALL, D3D12_COLOR_WRITE_ENABLE_ALL

	blendZero               = 1  // D3D11_BLEND_ZERO, D3D12_BLEND_ZERO
	blendOne                = 2  // D3D11_BLEND_ONE, D3D12_BLEND_ONE
	blendSourceColor        = 3  // D3D11_BLEND_SRC_COLOR, D3D12_BLEND_SRC_COLOR
	blendInverseSourceColor = 4  // D3D11_BLEND_INV_SRC_COLOR, D3D12_BLEND_INV_SRC_COLOR
	blendSourceAlpha        = 5  // D3D11_BLEND_SRC_ALPHA, D3D12_BLEND_SRC_ALPHA
	blendInverseSourceAlpha = 6  // D3D11_BLEND_INV_SRC_ALPHA, D3D12_BLEND_INV_SRC_ALPHA
	blendTargetAlpha        = 7  // D3D11_BLEND_DEST_ALPHA, D3D12_BLEND_DEST_ALPHA
	blendInverseTargetAlpha = 8  // D3D11_BLEND_INV_DEST_ALPHA, D3D12_BLEND_INV_DEST_ALPHA
	blendTargetColor        = 9  // D3D11_BLEND_DEST_COLOR, D3D12_BLEND_DEST_COLOR
	blendInverseTargetColor = 10 // D3D11_BLEND_INV_DEST_COLOR, D3D12_BLEND_INV_DEST_COLOR
	blendAdd                = 1  // D3D11_BLEND_OP_ADD, D3D12_BLEND_OP_ADD
	blendSubtract           = 2  // D3D11_BLEND_OP_SUBTRACT, D3D12_BLEND_OP_SUBTRACT
	blendReverseSubtract    = 3  // D3D11_BLEND_OP_REV_SUBTRACT, D3D12_BLEND_OP_REV_SUBTRACT
	blendMin                = 4  // D3D11_BLEND_OP_MIN, D3D12_BLEND_OP_MIN
	blendMax                = 5  // D3D11_BLEND_OP_MAX, D3D12_BLEND_OP_MAX

	compareNever        = 1 // D3D11_COMPARISON_NEVER, D3D12_COMPARISON_FUNC_NEVER
	compareLess         = 2 // D3D11_COMPARISON_LESS, D3D12_COMPARISON_FUNC_LESS
	compareEqual        = 3 // D3D11_COMPARISON_EQUAL, D3D12_COMPARISON_FUNC_EQUAL
	compareLessEqual    = 4 // D3D11_COMPARISON_LESS_EQUAL, D3D12_COMPARISON_FUNC_LESS_EQUAL
	compareGreater      = 5 // D3D11_COMPARISON_GREATER, D3D12_COMPARISON_FUNC_GREATER
	compareNotEqual     = 6 // D3D11_COMPARISON_NOT_EQUAL, D3D12_COMPARISON_FUNC_NOT_EQUAL
	compareGreaterEqual = 7 // D3D11_COMPARISON_GREATER_EQUAL, D3D12_COMPARISON_FUNC_GREATER_EQUAL
	compareAlways       = 8 // D3D11_COMPARISON_ALWAYS, D3D12_COMPARISON_FUNC_ALWAYS

	filterLinearMip   = 0x1  // D3D11_FILTER_MIN_MAG_POINT_MIP_LINEAR, D3D12_FILTER_MIN_MAG_POINT_MIP_LINEAR
	filterLinearMag   = 0x4  // D3D11_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT, D3D12_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT
	filterLinearMin   = 0x10 // D3D11_FILTER_MIN_LINEAR_MAG_MIP_POINT, D3D12_FILTER_MIN_LINEAR_MAG_MIP_POINT
	filterAnisotropic = 0x55 // D3D11_FILTER_ANISOTROPIC, D3D12_FILTER_ANISOTROPIC
	filterComparison  = 0x80 // D3D11_FILTER_COMPARISON_MIN_MAG_MIP_POINT, D3D12_FILTER_COMPARISON_MIN_MAG_MIP_POINT
	addressRepeat     = 1    // D3D11_TEXTURE_ADDRESS_WRAP, D3D12_TEXTURE_ADDRESS_MODE_WRAP
	addressMirror     = 2    // D3D11_TEXTURE_ADDRESS_MIRROR, D3D12_TEXTURE_ADDRESS_MODE_MIRROR
	addressClamp      = 3    // D3D11_TEXTURE_ADDRESS_CLAMP, D3D12_TEXTURE_ADDRESS_MODE_CLAMP

	featureTearing   = 0     // DXGI_FEATURE_PRESENT_ALLOW_TEARING
	swapUsageTarget  = 0x20  // DXGI_USAGE_RENDER_TARGET_OUTPUT
	swapFlipDiscard  = 4     // DXGI_SWAP_EFFECT_FLIP_DISCARD
	swapAllowTearing = 0x800 // DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING
	swapIgnoreAlpha  = 3     // DXGI_ALPHA_MODE_IGNORE
	presentTearing   = 0x200 // DXGI_PRESENT_ALLOW_TEARING
	noAltEnter       = 0x2   // DXGI_MWA_NO_ALT_ENTER
)
