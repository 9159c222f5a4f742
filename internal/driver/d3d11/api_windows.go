package d3d11

import "github.com/madang-engine/madang/internal/driver/dxgi"

// This file restates what the package uses of Direct3D 11. Each declaration's comment is its
// name in C, by which the tests check it against the headers.

const (
	createBuffer              dxgi.Method = 3  // ID3D11Device::CreateBuffer
	createTexture2D           dxgi.Method = 5  // ID3D11Device::CreateTexture2D
	createShaderResourceView  dxgi.Method = 7  // ID3D11Device::CreateShaderResourceView
	createUnorderedAccessView dxgi.Method = 8  // ID3D11Device::CreateUnorderedAccessView
	createRenderTargetView    dxgi.Method = 9  // ID3D11Device::CreateRenderTargetView
	createDepthStencilView    dxgi.Method = 10 // ID3D11Device::CreateDepthStencilView
	createInputLayout         dxgi.Method = 11 // ID3D11Device::CreateInputLayout
	createVertexShader        dxgi.Method = 12 // ID3D11Device::CreateVertexShader
	createPixelShader         dxgi.Method = 15 // ID3D11Device::CreatePixelShader
	createComputeShader       dxgi.Method = 18 // ID3D11Device::CreateComputeShader
	createBlendState          dxgi.Method = 20 // ID3D11Device::CreateBlendState
	createDepthStencilState   dxgi.Method = 21 // ID3D11Device::CreateDepthStencilState
	createRasterizerState     dxgi.Method = 22 // ID3D11Device::CreateRasterizerState
	createSamplerState        dxgi.Method = 23 // ID3D11Device::CreateSamplerState
	createQuery               dxgi.Method = 24 // ID3D11Device::CreateQuery
	checkFormatSupport        dxgi.Method = 29 // ID3D11Device::CheckFormatSupport
	getDeviceRemovedReason    dxgi.Method = 39 // ID3D11Device::GetDeviceRemovedReason

	vsSetConstantBuffers         dxgi.Method = 7   // ID3D11DeviceContext::VSSetConstantBuffers
	psSetShaderResources         dxgi.Method = 8   // ID3D11DeviceContext::PSSetShaderResources
	psSetShader                  dxgi.Method = 9   // ID3D11DeviceContext::PSSetShader
	psSetSamplers                dxgi.Method = 10  // ID3D11DeviceContext::PSSetSamplers
	vsSetShader                  dxgi.Method = 11  // ID3D11DeviceContext::VSSetShader
	mapResource                  dxgi.Method = 14  // ID3D11DeviceContext::Map
	unmapResource                dxgi.Method = 15  // ID3D11DeviceContext::Unmap
	psSetConstantBuffers         dxgi.Method = 16  // ID3D11DeviceContext::PSSetConstantBuffers
	iaSetInputLayout             dxgi.Method = 17  // ID3D11DeviceContext::IASetInputLayout
	iaSetVertexBuffers           dxgi.Method = 18  // ID3D11DeviceContext::IASetVertexBuffers
	iaSetIndexBuffer             dxgi.Method = 19  // ID3D11DeviceContext::IASetIndexBuffer
	drawIndexedInstanced         dxgi.Method = 20  // ID3D11DeviceContext::DrawIndexedInstanced
	drawInstanced                dxgi.Method = 21  // ID3D11DeviceContext::DrawInstanced
	iaSetPrimitiveTopology       dxgi.Method = 24  // ID3D11DeviceContext::IASetPrimitiveTopology
	vsSetShaderResources         dxgi.Method = 25  // ID3D11DeviceContext::VSSetShaderResources
	vsSetSamplers                dxgi.Method = 26  // ID3D11DeviceContext::VSSetSamplers
	beginQuery                   dxgi.Method = 27  // ID3D11DeviceContext::Begin
	endQuery                     dxgi.Method = 28  // ID3D11DeviceContext::End
	getData                      dxgi.Method = 29  // ID3D11DeviceContext::GetData
	omSetRenderTargets           dxgi.Method = 33  // ID3D11DeviceContext::OMSetRenderTargets
	omSetBlendState              dxgi.Method = 35  // ID3D11DeviceContext::OMSetBlendState
	omSetDepthStencilState       dxgi.Method = 36  // ID3D11DeviceContext::OMSetDepthStencilState
	drawIndexedInstancedIndirect dxgi.Method = 39  // ID3D11DeviceContext::DrawIndexedInstancedIndirect
	drawInstancedIndirect        dxgi.Method = 40  // ID3D11DeviceContext::DrawInstancedIndirect
	dispatch                     dxgi.Method = 41  // ID3D11DeviceContext::Dispatch
	dispatchIndirect             dxgi.Method = 42  // ID3D11DeviceContext::DispatchIndirect
	rsSetState                   dxgi.Method = 43  // ID3D11DeviceContext::RSSetState
	rsSetViewports               dxgi.Method = 44  // ID3D11DeviceContext::RSSetViewports
	rsSetScissorRects            dxgi.Method = 45  // ID3D11DeviceContext::RSSetScissorRects
	copySubresourceRegion        dxgi.Method = 46  // ID3D11DeviceContext::CopySubresourceRegion
	updateSubresource            dxgi.Method = 48  // ID3D11DeviceContext::UpdateSubresource
	clearRenderTargetView        dxgi.Method = 50  // ID3D11DeviceContext::ClearRenderTargetView
	clearUnorderedAccessViewUint dxgi.Method = 51  // ID3D11DeviceContext::ClearUnorderedAccessViewUint
	clearDepthStencilView        dxgi.Method = 53  // ID3D11DeviceContext::ClearDepthStencilView
	generateMips                 dxgi.Method = 54  // ID3D11DeviceContext::GenerateMips
	csSetShaderResources         dxgi.Method = 67  // ID3D11DeviceContext::CSSetShaderResources
	csSetUnorderedAccessViews    dxgi.Method = 68  // ID3D11DeviceContext::CSSetUnorderedAccessViews
	csSetShader                  dxgi.Method = 69  // ID3D11DeviceContext::CSSetShader
	csSetSamplers                dxgi.Method = 70  // ID3D11DeviceContext::CSSetSamplers
	csSetConstantBuffers         dxgi.Method = 71  // ID3D11DeviceContext::CSSetConstantBuffers
	clearState                   dxgi.Method = 110 // ID3D11DeviceContext::ClearState
	flush                        dxgi.Method = 111 // ID3D11DeviceContext::Flush

	getAdapter             dxgi.Method = 7  // IDXGIDevice1::GetAdapter
	setMaximumFrameLatency dxgi.Method = 12 // IDXGIDevice1::SetMaximumFrameLatency
)

var (
	iidTexture2D = dxgi.GUID{Data1: 0x6f15aaf2, Data2: 0xd208, Data3: 0x4e89, Data4: [8]byte{0x9a, 0xb4, 0x48, 0x95, 0x35, 0xd3, 0x4f, 0x9c}} // IID_ID3D11Texture2D
	iidInfoQueue = dxgi.GUID{Data1: 0x6543dbb6, Data2: 0x1b48, Data3: 0x42f5, Data4: [8]byte{0xab, 0x82, 0xe9, 0x7e, 0xc7, 0x43, 0x26, 0xf6}} // IID_ID3D11InfoQueue
	iidDevice1   = dxgi.GUID{Data1: 0x77db970f, Data2: 0x6276, Data3: 0x48ba, Data4: [8]byte{0xba, 0x28, 0x07, 0x01, 0x43, 0xb4, 0x39, 0x2c}} // IID_IDXGIDevice1
)

const (
	sdkVersion           = 7       // D3D11_SDK_VERSION
	driverOfAdapter      = 0       // D3D_DRIVER_TYPE_UNKNOWN
	driverWARP           = 5       // D3D_DRIVER_TYPE_WARP
	createDebug          = 0x2     // D3D11_CREATE_DEVICE_DEBUG
	messageNoColorTarget = 3146081 // D3D11_MESSAGE_ID_DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET

	constantSlots = 14  // D3D11_COMMONSHADER_CONSTANT_BUFFER_API_SLOT_COUNT
	samplerSlots  = 16  // D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT
	readSlots     = 128 // D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT
	storageSlots  = 8   // D3D11_PS_CS_UAV_REGISTER_COUNT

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

	queryEvent     = 0 // D3D11_QUERY_EVENT
	queryTimestamp = 2 // D3D11_QUERY_TIMESTAMP
	queryDisjoint  = 3 // D3D11_QUERY_TIMESTAMP_DISJOINT
)
