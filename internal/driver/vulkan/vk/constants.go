// Code generated from vk.xml by ./generate. DO NOT EDIT.

package vk

const (
	AccessHostReadBit                                              AccessFlags                       = 1 << 13
	AccessMemoryReadBit                                            AccessFlags                       = 1 << 15
	AccessMemoryWriteBit                                           AccessFlags                       = 1 << 16
	AttachmentLoadOpClear                                          AttachmentLoadOp                  = 1
	AttachmentLoadOpDontCare                                       AttachmentLoadOp                  = 2
	AttachmentLoadOpLoad                                           AttachmentLoadOp                  = 0
	AttachmentStoreOpDontCare                                      AttachmentStoreOp                 = 1
	AttachmentStoreOpStore                                         AttachmentStoreOp                 = 0
	AttachmentUnused                                                                                 = 0xFFFFFFFF
	BlendFactorDstAlpha                                            BlendFactor                       = 8
	BlendFactorDstColor                                            BlendFactor                       = 4
	BlendFactorOne                                                 BlendFactor                       = 1
	BlendFactorOneMinusDstAlpha                                    BlendFactor                       = 9
	BlendFactorOneMinusDstColor                                    BlendFactor                       = 5
	BlendFactorOneMinusSrcAlpha                                    BlendFactor                       = 7
	BlendFactorOneMinusSrcColor                                    BlendFactor                       = 3
	BlendFactorSrcAlpha                                            BlendFactor                       = 6
	BlendFactorSrcColor                                            BlendFactor                       = 2
	BlendFactorZero                                                BlendFactor                       = 0
	BlendOpAdd                                                     BlendOp                           = 0
	BlendOpMax                                                     BlendOp                           = 4
	BlendOpMin                                                     BlendOp                           = 3
	BlendOpReverseSubtract                                         BlendOp                           = 2
	BlendOpSubtract                                                BlendOp                           = 1
	BufferUsageIndexBufferBit                                      BufferUsageFlags                  = 1 << 6
	BufferUsageIndirectBufferBit                                   BufferUsageFlags                  = 1 << 8
	BufferUsageStorageBufferBit                                    BufferUsageFlags                  = 1 << 5
	BufferUsageStorageTexelBufferBit                               BufferUsageFlags                  = 1 << 3
	BufferUsageTransferDstBit                                      BufferUsageFlags                  = 1 << 1
	BufferUsageTransferSrcBit                                      BufferUsageFlags                  = 1 << 0
	BufferUsageUniformBufferBit                                    BufferUsageFlags                  = 1 << 4
	BufferUsageUniformTexelBufferBit                               BufferUsageFlags                  = 1 << 2
	BufferUsageVertexBufferBit                                     BufferUsageFlags                  = 1 << 7
	ColorComponentABit                                             ColorComponentFlags               = 1 << 3
	ColorComponentBBit                                             ColorComponentFlags               = 1 << 2
	ColorComponentGBit                                             ColorComponentFlags               = 1 << 1
	ColorComponentRBit                                             ColorComponentFlags               = 1 << 0
	ColorSpaceSrgbNonlinearKHR                                     ColorSpaceKHR                     = 0
	CommandBufferUsageOneTimeSubmitBit                             CommandBufferUsageFlags           = 1 << 0
	CommandPoolCreateTransientBit                                  CommandPoolCreateFlags            = 1 << 0
	CompareOpAlways                                                CompareOp                         = 7
	CompareOpEqual                                                 CompareOp                         = 2
	CompareOpGreater                                               CompareOp                         = 4
	CompareOpGreaterOrEqual                                        CompareOp                         = 6
	CompareOpLess                                                  CompareOp                         = 1
	CompareOpLessOrEqual                                           CompareOp                         = 3
	CompareOpNever                                                 CompareOp                         = 0
	CompareOpNotEqual                                              CompareOp                         = 5
	CullModeBackBit                                                CullModeFlags                     = 1 << 1
	CullModeFrontBit                                               CullModeFlags                     = 1 << 0
	CullModeNone                                                   CullModeFlags                     = 0
	DebugUtilsMessageSeverityErrorBitEXT                           DebugUtilsMessageSeverityFlagsEXT = 1 << 12
	DebugUtilsMessageSeverityWarningBitEXT                         DebugUtilsMessageSeverityFlagsEXT = 1 << 8
	DebugUtilsMessageTypeValidationBitEXT                          DebugUtilsMessageTypeFlagsEXT     = 1 << 1
	DescriptorSetLayoutCreatePushDescriptorBitKHR                  DescriptorSetLayoutCreateFlags    = 1 << 0
	DescriptorTypeSampledImage                                     DescriptorType                    = 2
	DescriptorTypeSampler                                          DescriptorType                    = 0
	DescriptorTypeStorageBuffer                                    DescriptorType                    = 7
	DescriptorTypeStorageImage                                     DescriptorType                    = 3
	DescriptorTypeStorageTexelBuffer                               DescriptorType                    = 5
	DescriptorTypeUniformBuffer                                    DescriptorType                    = 6
	DescriptorTypeUniformTexelBuffer                               DescriptorType                    = 4
	DynamicStateScissor                                            DynamicState                      = 1
	DynamicStateViewport                                           DynamicState                      = 0
	EXTDebugUtilsExtensionName                                                                       = "VK_EXT_debug_utils"
	EXTValidationFeaturesExtensionName                                                               = "VK_EXT_validation_features"
	EXTVertexAttributeDivisorExtensionName                                                           = "VK_EXT_vertex_attribute_divisor"
	ErrorDeviceLost                                                Result                            = -4
	ErrorLayerNotPresent                                           Result                            = -6
	ErrorMemoryMapFailed                                           Result                            = -5
	ErrorOutOfDateKHR                                              Result                            = -1000001004
	ErrorOutOfDeviceMemory                                         Result                            = -2
	ErrorOutOfHostMemory                                           Result                            = -1
	ErrorTooManyObjects                                            Result                            = -10
	FilterLinear                                                   Filter                            = 1
	FilterNearest                                                  Filter                            = 0
	FormatA2B10G10R10UnormPack32                                   Format                            = 64
	FormatA2R10G10B10UnormPack32                                   Format                            = 58
	FormatB8G8R8A8Unorm                                            Format                            = 44
	FormatD32Sfloat                                                Format                            = 126
	FormatR16G16B16A16Sfloat                                       Format                            = 97
	FormatR16G16B16A16Uint                                         Format                            = 95
	FormatR16G16Sfloat                                             Format                            = 83
	FormatR32G32B32A32Sfloat                                       Format                            = 109
	FormatR32G32B32A32Sint                                         Format                            = 108
	FormatR32G32B32A32Uint                                         Format                            = 107
	FormatR32G32B32Sfloat                                          Format                            = 106
	FormatR32G32B32Sint                                            Format                            = 105
	FormatR32G32B32Uint                                            Format                            = 104
	FormatR32G32Sfloat                                             Format                            = 103
	FormatR32G32Sint                                               Format                            = 102
	FormatR32G32Uint                                               Format                            = 101
	FormatR32Sfloat                                                Format                            = 100
	FormatR32Sint                                                  Format                            = 99
	FormatR32Uint                                                  Format                            = 98
	FormatR8G8B8A8Srgb                                             Format                            = 43
	FormatR8G8B8A8Uint                                             Format                            = 41
	FormatR8G8B8A8Unorm                                            Format                            = 37
	FormatR8Unorm                                                  Format                            = 9
	FrontFaceClockwise                                             FrontFace                         = 1
	FrontFaceCounterClockwise                                      FrontFace                         = 0
	ImageAspectColorBit                                            ImageAspectFlags                  = 1 << 0
	ImageAspectDepthBit                                            ImageAspectFlags                  = 1 << 1
	ImageCreateCubeCompatibleBit                                   ImageCreateFlags                  = 1 << 4
	ImageLayoutColorAttachmentOptimal                              ImageLayout                       = 2
	ImageLayoutDepthStencilAttachmentOptimal                       ImageLayout                       = 3
	ImageLayoutGeneral                                             ImageLayout                       = 1
	ImageLayoutPresentSrcKHR                                       ImageLayout                       = 1000001002
	ImageLayoutShaderReadOnlyOptimal                               ImageLayout                       = 5
	ImageLayoutTransferDstOptimal                                  ImageLayout                       = 7
	ImageLayoutTransferSrcOptimal                                  ImageLayout                       = 6
	ImageLayoutUndefined                                           ImageLayout                       = 0
	ImageTilingOptimal                                             ImageTiling                       = 0
	ImageType2D                                                    ImageType                         = 1
	ImageUsageColorAttachmentBit                                   ImageUsageFlags                   = 1 << 4
	ImageUsageDepthStencilAttachmentBit                            ImageUsageFlags                   = 1 << 5
	ImageUsageSampledBit                                           ImageUsageFlags                   = 1 << 2
	ImageUsageStorageBit                                           ImageUsageFlags                   = 1 << 3
	ImageUsageTransferDstBit                                       ImageUsageFlags                   = 1 << 1
	ImageUsageTransferSrcBit                                       ImageUsageFlags                   = 1 << 0
	ImageViewType2D                                                ImageViewType                     = 1
	ImageViewType2DArray                                           ImageViewType                     = 5
	ImageViewTypeCube                                              ImageViewType                     = 3
	IndexTypeUint16                                                IndexType                         = 0
	IndexTypeUint32                                                IndexType                         = 1
	InstanceCreateEnumeratePortabilityBitKHR                       InstanceCreateFlags               = 1 << 0
	KHRPortabilityEnumerationExtensionName                                                           = "VK_KHR_portability_enumeration"
	KHRPortabilitySubsetExtensionName                                                                = "VK_KHR_portability_subset"
	KHRPushDescriptorExtensionName                                                                   = "VK_KHR_push_descriptor"
	KHRSurfaceExtensionName                                                                          = "VK_KHR_surface"
	KHRSwapchainExtensionName                                                                        = "VK_KHR_swapchain"
	KHRWin32SurfaceExtensionName                                                                     = "VK_KHR_win32_surface"
	LodClampNone                                                                                     = 1000.0
	MaxExtensionNameSize                                                                             = 256
	MaxMemoryHeaps                                                                                   = 16
	MaxMemoryTypes                                                                                   = 32
	MaxPhysicalDeviceNameSize                                                                        = 256
	MemoryPropertyDeviceLocalBit                                   MemoryPropertyFlags               = 1 << 0
	MemoryPropertyHostCachedBit                                    MemoryPropertyFlags               = 1 << 3
	MemoryPropertyHostCoherentBit                                  MemoryPropertyFlags               = 1 << 2
	MemoryPropertyHostVisibleBit                                   MemoryPropertyFlags               = 1 << 1
	NotReady                                                       Result                            = 1
	PhysicalDeviceTypeCpu                                          PhysicalDeviceType                = 4
	PhysicalDeviceTypeDiscreteGpu                                  PhysicalDeviceType                = 2
	PhysicalDeviceTypeIntegratedGpu                                PhysicalDeviceType                = 1
	PhysicalDeviceTypeOther                                        PhysicalDeviceType                = 0
	PhysicalDeviceTypeVirtualGpu                                   PhysicalDeviceType                = 3
	PipelineBindPointCompute                                       PipelineBindPoint                 = 1
	PipelineBindPointGraphics                                      PipelineBindPoint                 = 0
	PipelineStageAllCommandsBit                                    PipelineStageFlags                = 1 << 16
	PipelineStageBottomOfPipeBit                                   PipelineStageFlags                = 1 << 13
	PipelineStageHostBit                                           PipelineStageFlags                = 1 << 14
	PolygonModeLine                                                PolygonMode                       = 1
	PresentModeFifoKHR                                             PresentModeKHR                    = 2
	PresentModeImmediateKHR                                        PresentModeKHR                    = 0
	PresentModeMailboxKHR                                          PresentModeKHR                    = 1
	PrimitiveTopologyLineList                                      PrimitiveTopology                 = 1
	PrimitiveTopologyLineStrip                                     PrimitiveTopology                 = 2
	PrimitiveTopologyPointList                                     PrimitiveTopology                 = 0
	PrimitiveTopologyTriangleList                                  PrimitiveTopology                 = 3
	PrimitiveTopologyTriangleStrip                                 PrimitiveTopology                 = 4
	QueryResult64Bit                                               QueryResultFlags                  = 1 << 0
	QueryResultWaitBit                                             QueryResultFlags                  = 1 << 1
	QueryTypeTimestamp                                             QueryType                         = 2
	QueueComputeBit                                                QueueFlags                        = 1 << 1
	QueueFamilyIgnored                                                                               = 0xFFFFFFFF
	QueueGraphicsBit                                               QueueFlags                        = 1 << 0
	SampleCount1Bit                                                SampleCountFlags                  = 1 << 0
	SamplerAddressModeClampToEdge                                  SamplerAddressMode                = 2
	SamplerAddressModeMirroredRepeat                               SamplerAddressMode                = 1
	SamplerAddressModeRepeat                                       SamplerAddressMode                = 0
	SamplerMipmapModeLinear                                        SamplerMipmapMode                 = 1
	SamplerMipmapModeNearest                                       SamplerMipmapMode                 = 0
	ShaderStageComputeBit                                          ShaderStageFlags                  = 1 << 5
	ShaderStageFragmentBit                                         ShaderStageFlags                  = 1 << 4
	ShaderStageVertexBit                                           ShaderStageFlags                  = 1 << 0
	StructureTypeApplicationInfo                                   StructureType                     = 0
	StructureTypeBufferCreateInfo                                  StructureType                     = 12
	StructureTypeBufferMemoryBarrier                               StructureType                     = 44
	StructureTypeBufferViewCreateInfo                              StructureType                     = 13
	StructureTypeCommandBufferAllocateInfo                         StructureType                     = 40
	StructureTypeCommandBufferBeginInfo                            StructureType                     = 42
	StructureTypeCommandBufferInheritanceInfo                      StructureType                     = 41
	StructureTypeCommandPoolCreateInfo                             StructureType                     = 39
	StructureTypeComputePipelineCreateInfo                         StructureType                     = 29
	StructureTypeDebugUtilsLabelEXT                                StructureType                     = 1000128002
	StructureTypeDebugUtilsMessengerCallbackDataEXT                StructureType                     = 1000128003
	StructureTypeDebugUtilsMessengerCreateInfoEXT                  StructureType                     = 1000128004
	StructureTypeDebugUtilsObjectNameInfoEXT                       StructureType                     = 1000128000
	StructureTypeDescriptorSetLayoutCreateInfo                     StructureType                     = 32
	StructureTypeDeviceCreateInfo                                  StructureType                     = 3
	StructureTypeDeviceQueueCreateInfo                             StructureType                     = 2
	StructureTypeFenceCreateInfo                                   StructureType                     = 8
	StructureTypeFramebufferCreateInfo                             StructureType                     = 37
	StructureTypeGraphicsPipelineCreateInfo                        StructureType                     = 28
	StructureTypeImageCreateInfo                                   StructureType                     = 14
	StructureTypeImageMemoryBarrier                                StructureType                     = 45
	StructureTypeImageViewCreateInfo                               StructureType                     = 15
	StructureTypeInstanceCreateInfo                                StructureType                     = 1
	StructureTypeMemoryAllocateInfo                                StructureType                     = 5
	StructureTypeMemoryBarrier                                     StructureType                     = 46
	StructureTypePhysicalDeviceFeatures2                           StructureType                     = 1000059000
	StructureTypePhysicalDevicePortabilitySubsetFeaturesKHR        StructureType                     = 1000163000
	StructureTypePhysicalDeviceProperties2                         StructureType                     = 1000059001
	StructureTypePhysicalDevicePushDescriptorPropertiesKHR         StructureType                     = 1000080000
	StructureTypePhysicalDeviceVertexAttributeDivisorFeaturesEXT   StructureType                     = 1000190002
	StructureTypePhysicalDeviceVertexAttributeDivisorPropertiesEXT StructureType                     = 1000190000
	StructureTypePipelineColorBlendStateCreateInfo                 StructureType                     = 26
	StructureTypePipelineDepthStencilStateCreateInfo               StructureType                     = 25
	StructureTypePipelineDynamicStateCreateInfo                    StructureType                     = 27
	StructureTypePipelineInputAssemblyStateCreateInfo              StructureType                     = 20
	StructureTypePipelineLayoutCreateInfo                          StructureType                     = 30
	StructureTypePipelineMultisampleStateCreateInfo                StructureType                     = 24
	StructureTypePipelineRasterizationStateCreateInfo              StructureType                     = 23
	StructureTypePipelineShaderStageCreateInfo                     StructureType                     = 18
	StructureTypePipelineTessellationStateCreateInfo               StructureType                     = 21
	StructureTypePipelineVertexInputDivisorStateCreateInfoEXT      StructureType                     = 1000190001
	StructureTypePipelineVertexInputStateCreateInfo                StructureType                     = 19
	StructureTypePipelineViewportStateCreateInfo                   StructureType                     = 22
	StructureTypePresentInfoKHR                                    StructureType                     = 1000001001
	StructureTypeQueryPoolCreateInfo                               StructureType                     = 11
	StructureTypeRenderPassBeginInfo                               StructureType                     = 43
	StructureTypeRenderPassCreateInfo                              StructureType                     = 38
	StructureTypeSamplerCreateInfo                                 StructureType                     = 31
	StructureTypeSemaphoreCreateInfo                               StructureType                     = 9
	StructureTypeShaderModuleCreateInfo                            StructureType                     = 16
	StructureTypeSubmitInfo                                        StructureType                     = 4
	StructureTypeSwapchainCreateInfoKHR                            StructureType                     = 1000001000
	StructureTypeValidationFeaturesEXT                             StructureType                     = 1000247000
	StructureTypeWin32SurfaceCreateInfoKHR                         StructureType                     = 1000009000
	StructureTypeWriteDescriptorSet                                StructureType                     = 35
	SuboptimalKHR                                                  Result                            = 1000001003
	SubpassContentsInline                                          SubpassContents                   = 0
	Success                                                        Result                            = 0
	UuidSize                                                                                         = 16
	ValidationFeatureEnableSynchronizationValidationEXT            ValidationFeatureEnableEXT        = 4
	VertexInputRateInstance                                        VertexInputRate                   = 1
	VertexInputRateVertex                                          VertexInputRate                   = 0
)

func (r Result) name() string {
	switch r {
	case -4:
		return "VK_ERROR_DEVICE_LOST"
	case -7:
		return "VK_ERROR_EXTENSION_NOT_PRESENT"
	case -8:
		return "VK_ERROR_FEATURE_NOT_PRESENT"
	case -11:
		return "VK_ERROR_FORMAT_NOT_SUPPORTED"
	case -12:
		return "VK_ERROR_FRAGMENTED_POOL"
	case -9:
		return "VK_ERROR_INCOMPATIBLE_DRIVER"
	case -3:
		return "VK_ERROR_INITIALIZATION_FAILED"
	case -6:
		return "VK_ERROR_LAYER_NOT_PRESENT"
	case -5:
		return "VK_ERROR_MEMORY_MAP_FAILED"
	case -1000000001:
		return "VK_ERROR_NATIVE_WINDOW_IN_USE_KHR"
	case -1000001004:
		return "VK_ERROR_OUT_OF_DATE_KHR"
	case -2:
		return "VK_ERROR_OUT_OF_DEVICE_MEMORY"
	case -1:
		return "VK_ERROR_OUT_OF_HOST_MEMORY"
	case -1000000000:
		return "VK_ERROR_SURFACE_LOST_KHR"
	case -10:
		return "VK_ERROR_TOO_MANY_OBJECTS"
	case -13:
		return "VK_ERROR_UNKNOWN"
	case 4:
		return "VK_EVENT_RESET"
	case 3:
		return "VK_EVENT_SET"
	case 5:
		return "VK_INCOMPLETE"
	case 1:
		return "VK_NOT_READY"
	case 1000001003:
		return "VK_SUBOPTIMAL_KHR"
	case 0:
		return "VK_SUCCESS"
	case 2:
		return "VK_TIMEOUT"
	}
	return "VkResult"
}
