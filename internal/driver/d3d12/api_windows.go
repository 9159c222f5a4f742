package d3d12

import "github.com/madang-engine/madang/internal/driver/dxgi"

// This file restates what the package uses of Direct3D 12. Each declaration's comment is its
// name in C, by which the tests check it against the headers.

const (
	createCommandQueue          dxgi.Method = 8  // ID3D12Device::CreateCommandQueue
	createCommandAllocator      dxgi.Method = 9  // ID3D12Device::CreateCommandAllocator
	createGraphicsPipelineState dxgi.Method = 10 // ID3D12Device::CreateGraphicsPipelineState
	createComputePipelineState  dxgi.Method = 11 // ID3D12Device::CreateComputePipelineState
	createCommandList           dxgi.Method = 12 // ID3D12Device::CreateCommandList
	createDescriptorHeap        dxgi.Method = 14 // ID3D12Device::CreateDescriptorHeap
	getDescriptorSize           dxgi.Method = 15 // ID3D12Device::GetDescriptorHandleIncrementSize
	createRootSignature         dxgi.Method = 16 // ID3D12Device::CreateRootSignature
	createShaderResourceView    dxgi.Method = 18 // ID3D12Device::CreateShaderResourceView
	createUnorderedAccessView   dxgi.Method = 19 // ID3D12Device::CreateUnorderedAccessView
	createRenderTargetView      dxgi.Method = 20 // ID3D12Device::CreateRenderTargetView
	createDepthStencilView      dxgi.Method = 21 // ID3D12Device::CreateDepthStencilView
	createSampler               dxgi.Method = 22 // ID3D12Device::CreateSampler
	copyDescriptors             dxgi.Method = 23 // ID3D12Device::CopyDescriptors
	getResourceAllocationInfo   dxgi.Method = 25 // ID3D12Device::GetResourceAllocationInfo
	createCommittedResource     dxgi.Method = 27 // ID3D12Device::CreateCommittedResource
	createHeap                  dxgi.Method = 28 // ID3D12Device::CreateHeap
	createPlacedResource        dxgi.Method = 29 // ID3D12Device::CreatePlacedResource
	createFence                 dxgi.Method = 36 // ID3D12Device::CreateFence
	getDeviceRemovedReason      dxgi.Method = 37 // ID3D12Device::GetDeviceRemovedReason
	createQueryHeap             dxgi.Method = 39 // ID3D12Device::CreateQueryHeap
	createCommandSignature      dxgi.Method = 41 // ID3D12Device::CreateCommandSignature

	closeList                    dxgi.Method = 9  // ID3D12GraphicsCommandList::Close
	resetList                    dxgi.Method = 10 // ID3D12GraphicsCommandList::Reset
	drawInstanced                dxgi.Method = 12 // ID3D12GraphicsCommandList::DrawInstanced
	drawIndexedInstanced         dxgi.Method = 13 // ID3D12GraphicsCommandList::DrawIndexedInstanced
	dispatch                     dxgi.Method = 14 // ID3D12GraphicsCommandList::Dispatch
	copyBufferRegion             dxgi.Method = 15 // ID3D12GraphicsCommandList::CopyBufferRegion
	copyTextureRegion            dxgi.Method = 16 // ID3D12GraphicsCommandList::CopyTextureRegion
	iaSetPrimitiveTopology       dxgi.Method = 20 // ID3D12GraphicsCommandList::IASetPrimitiveTopology
	rsSetViewports               dxgi.Method = 21 // ID3D12GraphicsCommandList::RSSetViewports
	rsSetScissorRects            dxgi.Method = 22 // ID3D12GraphicsCommandList::RSSetScissorRects
	setPipelineState             dxgi.Method = 25 // ID3D12GraphicsCommandList::SetPipelineState
	resourceBarrier              dxgi.Method = 26 // ID3D12GraphicsCommandList::ResourceBarrier
	setDescriptorHeaps           dxgi.Method = 28 // ID3D12GraphicsCommandList::SetDescriptorHeaps
	setComputeSignature          dxgi.Method = 29 // ID3D12GraphicsCommandList::SetComputeRootSignature
	setGraphicsSignature         dxgi.Method = 30 // ID3D12GraphicsCommandList::SetGraphicsRootSignature
	setComputeTable              dxgi.Method = 31 // ID3D12GraphicsCommandList::SetComputeRootDescriptorTable
	setGraphicsTable             dxgi.Method = 32 // ID3D12GraphicsCommandList::SetGraphicsRootDescriptorTable
	setComputeConstants          dxgi.Method = 37 // ID3D12GraphicsCommandList::SetComputeRootConstantBufferView
	setGraphicsConstants         dxgi.Method = 38 // ID3D12GraphicsCommandList::SetGraphicsRootConstantBufferView
	iaSetIndexBuffer             dxgi.Method = 43 // ID3D12GraphicsCommandList::IASetIndexBuffer
	iaSetVertexBuffers           dxgi.Method = 44 // ID3D12GraphicsCommandList::IASetVertexBuffers
	omSetRenderTargets           dxgi.Method = 46 // ID3D12GraphicsCommandList::OMSetRenderTargets
	clearDepthStencilView        dxgi.Method = 47 // ID3D12GraphicsCommandList::ClearDepthStencilView
	clearRenderTargetView        dxgi.Method = 48 // ID3D12GraphicsCommandList::ClearRenderTargetView
	clearUnorderedAccessViewUint dxgi.Method = 49 // ID3D12GraphicsCommandList::ClearUnorderedAccessViewUint
	endQuery                     dxgi.Method = 53 // ID3D12GraphicsCommandList::EndQuery
	resolveQueryData             dxgi.Method = 54 // ID3D12GraphicsCommandList::ResolveQueryData
	executeIndirect              dxgi.Method = 59 // ID3D12GraphicsCommandList::ExecuteIndirect

	executeCommandLists   dxgi.Method = 10 // ID3D12CommandQueue::ExecuteCommandLists
	signal                dxgi.Method = 14 // ID3D12CommandQueue::Signal
	getTimestampFrequency dxgi.Method = 16 // ID3D12CommandQueue::GetTimestampFrequency

	mapResource   dxgi.Method = 8  // ID3D12Resource::Map
	unmapResource dxgi.Method = 9  // ID3D12Resource::Unmap
	getGPUAddress dxgi.Method = 11 // ID3D12Resource::GetGPUVirtualAddress

	getCompletedValue    dxgi.Method = 8 // ID3D12Fence::GetCompletedValue
	setEventOnCompletion dxgi.Method = 9 // ID3D12Fence::SetEventOnCompletion

	getCPUStart dxgi.Method = 9  // ID3D12DescriptorHeap::GetCPUDescriptorHandleForHeapStart
	getGPUStart dxgi.Method = 10 // ID3D12DescriptorHeap::GetGPUDescriptorHandleForHeapStart

	resetAllocator   dxgi.Method = 8 // ID3D12CommandAllocator::Reset
	enableDebugLayer dxgi.Method = 3 // ID3D12Debug::EnableDebugLayer
	getBufferPointer dxgi.Method = 3 // ID3D10Blob::GetBufferPointer
	getBufferSize    dxgi.Method = 4 // ID3D10Blob::GetBufferSize
)

var (
	iidDevice           = dxgi.GUID{Data1: 0x189819f1, Data2: 0x1db6, Data3: 0x4b57, Data4: [8]byte{0xbe, 0x54, 0x18, 0x21, 0x33, 0x9b, 0x85, 0xf7}} // IID_ID3D12Device
	iidDebug            = dxgi.GUID{Data1: 0x344488b7, Data2: 0x6846, Data3: 0x474b, Data4: [8]byte{0xb9, 0x89, 0xf0, 0x27, 0x44, 0x82, 0x45, 0xe0}} // IID_ID3D12Debug
	iidInfoQueue        = dxgi.GUID{Data1: 0x0742a90b, Data2: 0xc387, Data3: 0x483f, Data4: [8]byte{0xb9, 0x46, 0x30, 0xa7, 0xe4, 0xe6, 0x14, 0x58}} // IID_ID3D12InfoQueue
	iidCommandQueue     = dxgi.GUID{Data1: 0x0ec870a6, Data2: 0x5d7e, Data3: 0x4c22, Data4: [8]byte{0x8c, 0xfc, 0x5b, 0xaa, 0xe0, 0x76, 0x16, 0xed}} // IID_ID3D12CommandQueue
	iidCommandAllocator = dxgi.GUID{Data1: 0x6102dee4, Data2: 0xaf59, Data3: 0x4b09, Data4: [8]byte{0xb9, 0x99, 0xb4, 0x4d, 0x73, 0xf0, 0x9b, 0x24}} // IID_ID3D12CommandAllocator
	iidCommandList      = dxgi.GUID{Data1: 0x5b160d0f, Data2: 0xac1b, Data3: 0x4185, Data4: [8]byte{0x8b, 0xa8, 0xb3, 0xae, 0x42, 0xa5, 0xa4, 0x55}} // IID_ID3D12GraphicsCommandList
	iidFence            = dxgi.GUID{Data1: 0x0a753dcf, Data2: 0xc4d8, Data3: 0x4b91, Data4: [8]byte{0xad, 0xf6, 0xbe, 0x5a, 0x60, 0xd9, 0x5a, 0x76}} // IID_ID3D12Fence
	iidHeap             = dxgi.GUID{Data1: 0x6b3b2502, Data2: 0x6e51, Data3: 0x45b3, Data4: [8]byte{0x90, 0xee, 0x98, 0x84, 0x26, 0x5e, 0x8d, 0xf3}} // IID_ID3D12Heap
	iidResource         = dxgi.GUID{Data1: 0x696442be, Data2: 0xa72e, Data3: 0x4059, Data4: [8]byte{0xbc, 0x79, 0x5b, 0x5c, 0x98, 0x04, 0x0f, 0xad}} // IID_ID3D12Resource
	iidDescriptorHeap   = dxgi.GUID{Data1: 0x8efb471d, Data2: 0x616c, Data3: 0x4f49, Data4: [8]byte{0x90, 0xf7, 0x12, 0x7b, 0xb7, 0x63, 0xfa, 0x51}} // IID_ID3D12DescriptorHeap
	iidQueryHeap        = dxgi.GUID{Data1: 0x0d9658ae, Data2: 0xed45, Data3: 0x469e, Data4: [8]byte{0xa6, 0x1d, 0x97, 0x0e, 0xc5, 0x83, 0xca, 0xb4}} // IID_ID3D12QueryHeap
	iidRootSignature    = dxgi.GUID{Data1: 0xc54a6b66, Data2: 0x72df, Data3: 0x4ee8, Data4: [8]byte{0x8b, 0xe5, 0xa9, 0x46, 0xa1, 0x42, 0x92, 0x14}} // IID_ID3D12RootSignature
	iidPipelineState    = dxgi.GUID{Data1: 0x765a30f3, Data2: 0xf624, Data3: 0x4c6f, Data4: [8]byte{0xa8, 0x28, 0xac, 0xe9, 0x48, 0x62, 0x24, 0x45}} // IID_ID3D12PipelineState
	iidCommandSignature = dxgi.GUID{Data1: 0xc36a797c, Data2: 0xec80, Data3: 0x4f0a, Data4: [8]byte{0x89, 0x85, 0xa7, 0xb2, 0x47, 0x50, 0x82, 0xd1}} // IID_ID3D12CommandSignature
)

// state is how a subresource may be used: one way of writing, or any ways of reading.
type state uint32

const (
	stateCommon   state = 0     // D3D12_RESOURCE_STATE_COMMON, D3D12_RESOURCE_STATE_PRESENT
	stateVertex   state = 0x1   // D3D12_RESOURCE_STATE_VERTEX_AND_CONSTANT_BUFFER
	stateIndex    state = 0x2   // D3D12_RESOURCE_STATE_INDEX_BUFFER
	stateColor    state = 0x4   // D3D12_RESOURCE_STATE_RENDER_TARGET
	stateStorage  state = 0x8   // D3D12_RESOURCE_STATE_UNORDERED_ACCESS
	stateDepth    state = 0x10  // D3D12_RESOURCE_STATE_DEPTH_WRITE
	stateNonPixel state = 0x40  // D3D12_RESOURCE_STATE_NON_PIXEL_SHADER_RESOURCE
	statePixel    state = 0x80  // D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE
	stateIndirect state = 0x200 // D3D12_RESOURCE_STATE_INDIRECT_ARGUMENT
	stateCopyTo   state = 0x400 // D3D12_RESOURCE_STATE_COPY_DEST
	stateCopyFrom state = 0x800 // D3D12_RESOURCE_STATE_COPY_SOURCE
	stateAnyRead  state = 0xac3 // D3D12_RESOURCE_STATE_GENERIC_READ
)

const (
	barrierTransition = 0          // D3D12_RESOURCE_BARRIER_TYPE_TRANSITION
	barrierStorage    = 2          // D3D12_RESOURCE_BARRIER_TYPE_UAV
	allSubresources   = 0xffffffff // D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES

	listDirect = 0 // D3D12_COMMAND_LIST_TYPE_DIRECT

	messageNoColorTarget   = 679 // D3D12_MESSAGE_ID_CREATEGRAPHICSPIPELINESTATE_RENDERTARGETVIEW_NOT_SET
	messageOtherClearColor = 820 // D3D12_MESSAGE_ID_CLEARRENDERTARGETVIEW_MISMATCHINGCLEARVALUE

	constantsAlignment = 256   // D3D12_CONSTANT_BUFFER_DATA_PLACEMENT_ALIGNMENT
	rowAlignment       = 256   // D3D12_TEXTURE_DATA_PITCH_ALIGNMENT
	rowsAlignment      = 512   // D3D12_TEXTURE_DATA_PLACEMENT_ALIGNMENT
	placementAlignment = 65536 // D3D12_DEFAULT_RESOURCE_PLACEMENT_ALIGNMENT
	smallAlignment     = 4096  // D3D12_SMALL_RESOURCE_PLACEMENT_ALIGNMENT
	maxRootWords       = 64    // D3D12_MAX_ROOT_COST
	samplerSlots       = 16    // D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT

	heapDefault      = 1    // D3D12_HEAP_TYPE_DEFAULT
	heapUpload       = 2    // D3D12_HEAP_TYPE_UPLOAD
	heapReadback     = 3    // D3D12_HEAP_TYPE_READBACK
	heapOnlyBuffers  = 0xc0 // D3D12_HEAP_FLAG_ALLOW_ONLY_BUFFERS
	heapOnlyTextures = 0x44 // D3D12_HEAP_FLAG_ALLOW_ONLY_NON_RT_DS_TEXTURES
	heapOnlyTargets  = 0x84 // D3D12_HEAP_FLAG_ALLOW_ONLY_RT_DS_TEXTURES

	dimensionBuffer  = 1   // D3D12_RESOURCE_DIMENSION_BUFFER
	dimensionTexture = 3   // D3D12_RESOURCE_DIMENSION_TEXTURE2D
	layoutRows       = 1   // D3D12_TEXTURE_LAYOUT_ROW_MAJOR
	allowColor       = 0x1 // D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET
	allowDepth       = 0x2 // D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL
	allowStorage     = 0x4 // D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS
	copySubresource  = 0   // D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX
	copyFootprint    = 1   // D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT

	descriptorsOfViews    = 0   // D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV
	descriptorsOfSamplers = 1   // D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER
	descriptorsOfColors   = 2   // D3D12_DESCRIPTOR_HEAP_TYPE_RTV
	descriptorsOfDepths   = 3   // D3D12_DESCRIPTOR_HEAP_TYPE_DSV
	shaderVisible         = 0x1 // D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE

	readBuffer    = 1      // D3D12_SRV_DIMENSION_BUFFER
	readFlat      = 4      // D3D12_SRV_DIMENSION_TEXTURE2D
	readArray     = 5      // D3D12_SRV_DIMENSION_TEXTURE2DARRAY
	readCube      = 9      // D3D12_SRV_DIMENSION_TEXTURECUBE
	storageBuffer = 1      // D3D12_UAV_DIMENSION_BUFFER
	storageFlat   = 4      // D3D12_UAV_DIMENSION_TEXTURE2D
	storageArray  = 5      // D3D12_UAV_DIMENSION_TEXTURE2DARRAY
	colorArray    = 5      // D3D12_RTV_DIMENSION_TEXTURE2DARRAY
	depthArray    = 4      // D3D12_DSV_DIMENSION_TEXTURE2DARRAY
	sameChannels  = 0x1688 // D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING
	clearDepth    = 0x1    // D3D12_CLEAR_FLAG_DEPTH

	rootVersion        = 1   // D3D_ROOT_SIGNATURE_VERSION_1_0
	rootAllowsVertices = 0x1 // D3D12_ROOT_SIGNATURE_FLAG_ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT
	parameterTable     = 0   // D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE
	parameterConstants = 2   // D3D12_ROOT_PARAMETER_TYPE_CBV
	rangeRead          = 0   // D3D12_DESCRIPTOR_RANGE_TYPE_SRV
	rangeStorage       = 1   // D3D12_DESCRIPTOR_RANGE_TYPE_UAV
	rangeSampler       = 3   // D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER
	visibleToAll       = 0   // D3D12_SHADER_VISIBILITY_ALL
	visibleToVertex    = 1   // D3D12_SHADER_VISIBILITY_VERTEX
	visibleToPixel     = 5   // D3D12_SHADER_VISIBILITY_PIXEL

	primitivePoints    = 1 // D3D12_PRIMITIVE_TOPOLOGY_TYPE_POINT
	primitiveLines     = 2 // D3D12_PRIMITIVE_TOPOLOGY_TYPE_LINE
	primitiveTriangles = 3 // D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE
	cutAt16Bits        = 1 // D3D12_INDEX_BUFFER_STRIP_CUT_VALUE_0xFFFF
	cutAt32Bits        = 2 // D3D12_INDEX_BUFFER_STRIP_CUT_VALUE_0xFFFFFFFF
	logicNone          = 4 // D3D12_LOGIC_OP_NOOP

	indirectDraw        = 0 // D3D12_INDIRECT_ARGUMENT_TYPE_DRAW
	indirectDrawIndexed = 1 // D3D12_INDIRECT_ARGUMENT_TYPE_DRAW_INDEXED
	indirectDispatch    = 2 // D3D12_INDIRECT_ARGUMENT_TYPE_DISPATCH

	queriesOfTimestamps = 1 // D3D12_QUERY_HEAP_TYPE_TIMESTAMP
	queryTimestamp      = 2 // D3D12_QUERY_TYPE_TIMESTAMP
)
