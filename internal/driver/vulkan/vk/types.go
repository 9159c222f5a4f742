// Code generated from vk.xml by ./generate. DO NOT EDIT.

package vk

import "unsafe"

// AccessFlags is VkAccessFlags.
type AccessFlags uint32

// ApplicationInfo is VkApplicationInfo.
type ApplicationInfo struct {
	sType              StructureType
	Next               unsafe.Pointer
	ApplicationName    *byte
	ApplicationVersion uint32
	EngineName         *byte
	EngineVersion      uint32
	ApiVersion         uint32
}

func (s *ApplicationInfo) tag() {
	if s != nil {
		s.sType = StructureTypeApplicationInfo
	}
}

// AttachmentDescription is VkAttachmentDescription.
type AttachmentDescription struct {
	Flags          AttachmentDescriptionFlags
	Format         Format
	Samples        SampleCountFlags
	LoadOp         AttachmentLoadOp
	StoreOp        AttachmentStoreOp
	StencilLoadOp  AttachmentLoadOp
	StencilStoreOp AttachmentStoreOp
	InitialLayout  ImageLayout
	FinalLayout    ImageLayout
}

// AttachmentDescriptionFlags is VkAttachmentDescriptionFlags.
type AttachmentDescriptionFlags uint32

// AttachmentLoadOp is VkAttachmentLoadOp.
type AttachmentLoadOp int32

// AttachmentReference is VkAttachmentReference.
type AttachmentReference struct {
	Attachment uint32
	Layout     ImageLayout
}

// AttachmentStoreOp is VkAttachmentStoreOp.
type AttachmentStoreOp int32

// BlendFactor is VkBlendFactor.
type BlendFactor int32

// BlendOp is VkBlendOp.
type BlendOp int32

// BorderColor is VkBorderColor.
type BorderColor int32

// Buffer is VkBuffer.
type Buffer uintptr

// BufferCopy is VkBufferCopy.
type BufferCopy struct {
	SrcOffset int
	DstOffset int
	Size      int
}

// BufferCreateFlags is VkBufferCreateFlags.
type BufferCreateFlags uint32

// BufferCreateInfo is VkBufferCreateInfo.
type BufferCreateInfo struct {
	sType                 StructureType
	Next                  unsafe.Pointer
	Flags                 BufferCreateFlags
	Size                  int
	Usage                 BufferUsageFlags
	SharingMode           SharingMode
	QueueFamilyIndexCount uint32
	QueueFamilyIndices    *uint32
}

func (s *BufferCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeBufferCreateInfo
	}
}

// BufferImageCopy is VkBufferImageCopy.
type BufferImageCopy struct {
	BufferOffset      int
	BufferRowLength   uint32
	BufferImageHeight uint32
	ImageSubresource  ImageSubresourceLayers
	ImageOffset       Offset3D
	ImageExtent       Extent3D
}

// BufferMemoryBarrier is VkBufferMemoryBarrier.
type BufferMemoryBarrier struct {
	sType               StructureType
	Next                unsafe.Pointer
	SrcAccessMask       AccessFlags
	DstAccessMask       AccessFlags
	SrcQueueFamilyIndex uint32
	DstQueueFamilyIndex uint32
	Buffer              Buffer
	Offset              int
	Size                int
}

func (s *BufferMemoryBarrier) tag() {
	if s != nil {
		s.sType = StructureTypeBufferMemoryBarrier
	}
}

// BufferUsageFlags is VkBufferUsageFlags.
type BufferUsageFlags uint32

// BufferView is VkBufferView.
type BufferView uintptr

// BufferViewCreateFlags is VkBufferViewCreateFlags.
type BufferViewCreateFlags uint32

// BufferViewCreateInfo is VkBufferViewCreateInfo.
type BufferViewCreateInfo struct {
	sType  StructureType
	Next   unsafe.Pointer
	Flags  BufferViewCreateFlags
	Buffer Buffer
	Format Format
	Offset int
	Range  int
}

func (s *BufferViewCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeBufferViewCreateInfo
	}
}

// ClearColorValue is VkClearColorValue.
type ClearColorValue = [4]float32

// ClearDepthStencilValue is VkClearDepthStencilValue.
type ClearDepthStencilValue struct {
	Depth   float32
	Stencil uint32
}

// ClearValue is VkClearValue.
type ClearValue = ClearColorValue

// ColorComponentFlags is VkColorComponentFlags.
type ColorComponentFlags uint32

// ColorSpaceKHR is VkColorSpaceKHR.
type ColorSpaceKHR int32

// CommandBuffer is VkCommandBuffer.
type CommandBuffer uintptr

// CommandBufferAllocateInfo is VkCommandBufferAllocateInfo.
type CommandBufferAllocateInfo struct {
	sType              StructureType
	Next               unsafe.Pointer
	CommandPool        CommandPool
	Level              CommandBufferLevel
	CommandBufferCount uint32
}

func (s *CommandBufferAllocateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeCommandBufferAllocateInfo
	}
}

// CommandBufferBeginInfo is VkCommandBufferBeginInfo.
type CommandBufferBeginInfo struct {
	sType           StructureType
	Next            unsafe.Pointer
	Flags           CommandBufferUsageFlags
	InheritanceInfo *CommandBufferInheritanceInfo
}

func (s *CommandBufferBeginInfo) tag() {
	if s != nil {
		s.sType = StructureTypeCommandBufferBeginInfo
		s.InheritanceInfo.tag()
	}
}

// CommandBufferInheritanceInfo is VkCommandBufferInheritanceInfo.
type CommandBufferInheritanceInfo struct {
	sType                StructureType
	Next                 unsafe.Pointer
	RenderPass           RenderPass
	Subpass              uint32
	Framebuffer          Framebuffer
	OcclusionQueryEnable Bool
	QueryFlags           QueryControlFlags
	PipelineStatistics   QueryPipelineStatisticFlags
}

func (s *CommandBufferInheritanceInfo) tag() {
	if s != nil {
		s.sType = StructureTypeCommandBufferInheritanceInfo
	}
}

// CommandBufferLevel is VkCommandBufferLevel.
type CommandBufferLevel int32

// CommandBufferUsageFlags is VkCommandBufferUsageFlags.
type CommandBufferUsageFlags uint32

// CommandPool is VkCommandPool.
type CommandPool uintptr

// CommandPoolCreateFlags is VkCommandPoolCreateFlags.
type CommandPoolCreateFlags uint32

// CommandPoolCreateInfo is VkCommandPoolCreateInfo.
type CommandPoolCreateInfo struct {
	sType            StructureType
	Next             unsafe.Pointer
	Flags            CommandPoolCreateFlags
	QueueFamilyIndex uint32
}

func (s *CommandPoolCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeCommandPoolCreateInfo
	}
}

// CommandPoolResetFlags is VkCommandPoolResetFlags.
type CommandPoolResetFlags uint32

// CompareOp is VkCompareOp.
type CompareOp int32

// ComponentMapping is VkComponentMapping.
type ComponentMapping struct {
	R ComponentSwizzle
	G ComponentSwizzle
	B ComponentSwizzle
	A ComponentSwizzle
}

// ComponentSwizzle is VkComponentSwizzle.
type ComponentSwizzle int32

// CompositeAlphaFlagsKHR is VkCompositeAlphaFlagsKHR.
type CompositeAlphaFlagsKHR uint32

// ComputePipelineCreateInfo is VkComputePipelineCreateInfo.
type ComputePipelineCreateInfo struct {
	sType              StructureType
	Next               unsafe.Pointer
	Flags              PipelineCreateFlags
	Stage              PipelineShaderStageCreateInfo
	Layout             PipelineLayout
	BasePipelineHandle Pipeline
	BasePipelineIndex  int32
}

func (s *ComputePipelineCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeComputePipelineCreateInfo
		s.Stage.tag()
	}
}

// CullModeFlags is VkCullModeFlags.
type CullModeFlags uint32

// DebugUtilsLabelEXT is VkDebugUtilsLabelEXT.
type DebugUtilsLabelEXT struct {
	sType     StructureType
	Next      unsafe.Pointer
	LabelName *byte
	Color     [4]float32
}

func (s *DebugUtilsLabelEXT) tag() {
	if s != nil {
		s.sType = StructureTypeDebugUtilsLabelEXT
	}
}

// DebugUtilsMessageSeverityFlagsEXT is VkDebugUtilsMessageSeverityFlagsEXT.
type DebugUtilsMessageSeverityFlagsEXT uint32

// DebugUtilsMessageTypeFlagsEXT is VkDebugUtilsMessageTypeFlagsEXT.
type DebugUtilsMessageTypeFlagsEXT uint32

// DebugUtilsMessengerCallbackDataEXT is VkDebugUtilsMessengerCallbackDataEXT.
type DebugUtilsMessengerCallbackDataEXT struct {
	sType            StructureType
	Next             unsafe.Pointer
	Flags            DebugUtilsMessengerCallbackDataFlagsEXT
	MessageIdName    *byte
	MessageIdNumber  int32
	Message          *byte
	QueueLabelCount  uint32
	QueueLabels      *DebugUtilsLabelEXT
	CmdBufLabelCount uint32
	CmdBufLabels     *DebugUtilsLabelEXT
	ObjectCount      uint32
	Objects          *DebugUtilsObjectNameInfoEXT
}

func (s *DebugUtilsMessengerCallbackDataEXT) tag() {
	if s != nil {
		s.sType = StructureTypeDebugUtilsMessengerCallbackDataEXT
		for i := range s.QueueLabelCount {
			unsafe.Slice(s.QueueLabels, s.QueueLabelCount)[i].tag()
		}
		for i := range s.CmdBufLabelCount {
			unsafe.Slice(s.CmdBufLabels, s.CmdBufLabelCount)[i].tag()
		}
		for i := range s.ObjectCount {
			unsafe.Slice(s.Objects, s.ObjectCount)[i].tag()
		}
	}
}

// DebugUtilsMessengerCallbackDataFlagsEXT is VkDebugUtilsMessengerCallbackDataFlagsEXT.
type DebugUtilsMessengerCallbackDataFlagsEXT uint32

// DebugUtilsMessengerCreateFlagsEXT is VkDebugUtilsMessengerCreateFlagsEXT.
type DebugUtilsMessengerCreateFlagsEXT uint32

// DebugUtilsMessengerCreateInfoEXT is VkDebugUtilsMessengerCreateInfoEXT.
type DebugUtilsMessengerCreateInfoEXT struct {
	sType           StructureType
	Next            unsafe.Pointer
	Flags           DebugUtilsMessengerCreateFlagsEXT
	MessageSeverity DebugUtilsMessageSeverityFlagsEXT
	MessageType     DebugUtilsMessageTypeFlagsEXT
	UserCallback    uintptr
	UserData        unsafe.Pointer
}

func (s *DebugUtilsMessengerCreateInfoEXT) tag() {
	if s != nil {
		s.sType = StructureTypeDebugUtilsMessengerCreateInfoEXT
	}
}

// Link returns s ready to be another struct's Next.
func (s *DebugUtilsMessengerCreateInfoEXT) Link() unsafe.Pointer {
	s.tag()
	return unsafe.Pointer(s)
}

// DebugUtilsMessengerEXT is VkDebugUtilsMessengerEXT.
type DebugUtilsMessengerEXT uintptr

// DebugUtilsObjectNameInfoEXT is VkDebugUtilsObjectNameInfoEXT.
type DebugUtilsObjectNameInfoEXT struct {
	sType        StructureType
	Next         unsafe.Pointer
	ObjectType   ObjectType
	ObjectHandle uint64
	ObjectName   *byte
}

func (s *DebugUtilsObjectNameInfoEXT) tag() {
	if s != nil {
		s.sType = StructureTypeDebugUtilsObjectNameInfoEXT
	}
}

// Link returns s ready to be another struct's Next.
func (s *DebugUtilsObjectNameInfoEXT) Link() unsafe.Pointer {
	s.tag()
	return unsafe.Pointer(s)
}

// DependencyFlags is VkDependencyFlags.
type DependencyFlags uint32

// DescriptorBufferInfo is VkDescriptorBufferInfo.
type DescriptorBufferInfo struct {
	Buffer Buffer
	Offset int
	Range  int
}

// DescriptorImageInfo is VkDescriptorImageInfo.
type DescriptorImageInfo struct {
	Sampler     Sampler
	ImageView   ImageView
	ImageLayout ImageLayout
}

// DescriptorSet is VkDescriptorSet.
type DescriptorSet uintptr

// DescriptorSetLayout is VkDescriptorSetLayout.
type DescriptorSetLayout uintptr

// DescriptorSetLayoutBinding is VkDescriptorSetLayoutBinding.
type DescriptorSetLayoutBinding struct {
	Binding           uint32
	DescriptorType    DescriptorType
	DescriptorCount   uint32
	StageFlags        ShaderStageFlags
	ImmutableSamplers *Sampler
}

// DescriptorSetLayoutCreateFlags is VkDescriptorSetLayoutCreateFlags.
type DescriptorSetLayoutCreateFlags uint32

// DescriptorSetLayoutCreateInfo is VkDescriptorSetLayoutCreateInfo.
type DescriptorSetLayoutCreateInfo struct {
	sType        StructureType
	Next         unsafe.Pointer
	Flags        DescriptorSetLayoutCreateFlags
	BindingCount uint32
	Bindings     *DescriptorSetLayoutBinding
}

func (s *DescriptorSetLayoutCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeDescriptorSetLayoutCreateInfo
	}
}

// DescriptorType is VkDescriptorType.
type DescriptorType int32

// Device is VkDevice.
type Device uintptr

// DeviceCreateFlags is VkDeviceCreateFlags.
type DeviceCreateFlags uint32

// DeviceCreateInfo is VkDeviceCreateInfo.
type DeviceCreateInfo struct {
	sType                 StructureType
	Next                  unsafe.Pointer
	Flags                 DeviceCreateFlags
	QueueCreateInfoCount  uint32
	QueueCreateInfos      *DeviceQueueCreateInfo
	EnabledLayerCount     uint32
	EnabledLayerNames     **byte
	EnabledExtensionCount uint32
	EnabledExtensionNames **byte
	EnabledFeatures       *PhysicalDeviceFeatures
}

func (s *DeviceCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeDeviceCreateInfo
		for i := range s.QueueCreateInfoCount {
			unsafe.Slice(s.QueueCreateInfos, s.QueueCreateInfoCount)[i].tag()
		}
	}
}

// DeviceMemory is VkDeviceMemory.
type DeviceMemory uintptr

// DeviceQueueCreateFlags is VkDeviceQueueCreateFlags.
type DeviceQueueCreateFlags uint32

// DeviceQueueCreateInfo is VkDeviceQueueCreateInfo.
type DeviceQueueCreateInfo struct {
	sType            StructureType
	Next             unsafe.Pointer
	Flags            DeviceQueueCreateFlags
	QueueFamilyIndex uint32
	QueueCount       uint32
	QueuePriorities  *float32
}

func (s *DeviceQueueCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeDeviceQueueCreateInfo
	}
}

// DynamicState is VkDynamicState.
type DynamicState int32

// ExtensionProperties is VkExtensionProperties.
type ExtensionProperties struct {
	ExtensionName [MaxExtensionNameSize]byte
	SpecVersion   uint32
}

// Extent2D is VkExtent2D.
type Extent2D struct {
	Width  uint32
	Height uint32
}

// Extent3D is VkExtent3D.
type Extent3D struct {
	Width  uint32
	Height uint32
	Depth  uint32
}

// Fence is VkFence.
type Fence uintptr

// FenceCreateFlags is VkFenceCreateFlags.
type FenceCreateFlags uint32

// FenceCreateInfo is VkFenceCreateInfo.
type FenceCreateInfo struct {
	sType StructureType
	Next  unsafe.Pointer
	Flags FenceCreateFlags
}

func (s *FenceCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeFenceCreateInfo
	}
}

// Filter is VkFilter.
type Filter int32

// Format is VkFormat.
type Format int32

// Framebuffer is VkFramebuffer.
type Framebuffer uintptr

// FramebufferCreateFlags is VkFramebufferCreateFlags.
type FramebufferCreateFlags uint32

// FramebufferCreateInfo is VkFramebufferCreateInfo.
type FramebufferCreateInfo struct {
	sType           StructureType
	Next            unsafe.Pointer
	Flags           FramebufferCreateFlags
	RenderPass      RenderPass
	AttachmentCount uint32
	Attachments     *ImageView
	Width           uint32
	Height          uint32
	Layers          uint32
}

func (s *FramebufferCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeFramebufferCreateInfo
	}
}

// FrontFace is VkFrontFace.
type FrontFace int32

// GraphicsPipelineCreateInfo is VkGraphicsPipelineCreateInfo.
type GraphicsPipelineCreateInfo struct {
	sType              StructureType
	Next               unsafe.Pointer
	Flags              PipelineCreateFlags
	StageCount         uint32
	Stages             *PipelineShaderStageCreateInfo
	VertexInputState   *PipelineVertexInputStateCreateInfo
	InputAssemblyState *PipelineInputAssemblyStateCreateInfo
	TessellationState  *PipelineTessellationStateCreateInfo
	ViewportState      *PipelineViewportStateCreateInfo
	RasterizationState *PipelineRasterizationStateCreateInfo
	MultisampleState   *PipelineMultisampleStateCreateInfo
	DepthStencilState  *PipelineDepthStencilStateCreateInfo
	ColorBlendState    *PipelineColorBlendStateCreateInfo
	DynamicState       *PipelineDynamicStateCreateInfo
	Layout             PipelineLayout
	RenderPass         RenderPass
	Subpass            uint32
	BasePipelineHandle Pipeline
	BasePipelineIndex  int32
}

func (s *GraphicsPipelineCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeGraphicsPipelineCreateInfo
		for i := range s.StageCount {
			unsafe.Slice(s.Stages, s.StageCount)[i].tag()
		}
		s.VertexInputState.tag()
		s.InputAssemblyState.tag()
		s.TessellationState.tag()
		s.ViewportState.tag()
		s.RasterizationState.tag()
		s.MultisampleState.tag()
		s.DepthStencilState.tag()
		s.ColorBlendState.tag()
		s.DynamicState.tag()
	}
}

// Image is VkImage.
type Image uintptr

// ImageAspectFlags is VkImageAspectFlags.
type ImageAspectFlags uint32

// ImageBlit is VkImageBlit.
type ImageBlit struct {
	SrcSubresource ImageSubresourceLayers
	SrcOffsets     [2]Offset3D
	DstSubresource ImageSubresourceLayers
	DstOffsets     [2]Offset3D
}

// ImageCopy is VkImageCopy.
type ImageCopy struct {
	SrcSubresource ImageSubresourceLayers
	SrcOffset      Offset3D
	DstSubresource ImageSubresourceLayers
	DstOffset      Offset3D
	Extent         Extent3D
}

// ImageCreateFlags is VkImageCreateFlags.
type ImageCreateFlags uint32

// ImageCreateInfo is VkImageCreateInfo.
type ImageCreateInfo struct {
	sType                 StructureType
	Next                  unsafe.Pointer
	Flags                 ImageCreateFlags
	ImageType             ImageType
	Format                Format
	Extent                Extent3D
	MipLevels             uint32
	ArrayLayers           uint32
	Samples               SampleCountFlags
	Tiling                ImageTiling
	Usage                 ImageUsageFlags
	SharingMode           SharingMode
	QueueFamilyIndexCount uint32
	QueueFamilyIndices    *uint32
	InitialLayout         ImageLayout
}

func (s *ImageCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeImageCreateInfo
	}
}

// ImageFormatProperties is VkImageFormatProperties.
type ImageFormatProperties struct {
	MaxExtent       Extent3D
	MaxMipLevels    uint32
	MaxArrayLayers  uint32
	SampleCounts    SampleCountFlags
	MaxResourceSize int
}

// ImageLayout is VkImageLayout.
type ImageLayout int32

// ImageMemoryBarrier is VkImageMemoryBarrier.
type ImageMemoryBarrier struct {
	sType               StructureType
	Next                unsafe.Pointer
	SrcAccessMask       AccessFlags
	DstAccessMask       AccessFlags
	OldLayout           ImageLayout
	NewLayout           ImageLayout
	SrcQueueFamilyIndex uint32
	DstQueueFamilyIndex uint32
	Image               Image
	SubresourceRange    ImageSubresourceRange
}

func (s *ImageMemoryBarrier) tag() {
	if s != nil {
		s.sType = StructureTypeImageMemoryBarrier
	}
}

// ImageSubresourceLayers is VkImageSubresourceLayers.
type ImageSubresourceLayers struct {
	AspectMask     ImageAspectFlags
	MipLevel       uint32
	BaseArrayLayer uint32
	LayerCount     uint32
}

// ImageSubresourceRange is VkImageSubresourceRange.
type ImageSubresourceRange struct {
	AspectMask     ImageAspectFlags
	BaseMipLevel   uint32
	LevelCount     uint32
	BaseArrayLayer uint32
	LayerCount     uint32
}

// ImageTiling is VkImageTiling.
type ImageTiling int32

// ImageType is VkImageType.
type ImageType int32

// ImageUsageFlags is VkImageUsageFlags.
type ImageUsageFlags uint32

// ImageView is VkImageView.
type ImageView uintptr

// ImageViewCreateFlags is VkImageViewCreateFlags.
type ImageViewCreateFlags uint32

// ImageViewCreateInfo is VkImageViewCreateInfo.
type ImageViewCreateInfo struct {
	sType            StructureType
	Next             unsafe.Pointer
	Flags            ImageViewCreateFlags
	Image            Image
	ViewType         ImageViewType
	Format           Format
	Components       ComponentMapping
	SubresourceRange ImageSubresourceRange
}

func (s *ImageViewCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeImageViewCreateInfo
	}
}

// ImageViewType is VkImageViewType.
type ImageViewType int32

// IndexType is VkIndexType.
type IndexType int32

// Instance is VkInstance.
type Instance uintptr

// InstanceCreateFlags is VkInstanceCreateFlags.
type InstanceCreateFlags uint32

// InstanceCreateInfo is VkInstanceCreateInfo.
type InstanceCreateInfo struct {
	sType                 StructureType
	Next                  unsafe.Pointer
	Flags                 InstanceCreateFlags
	ApplicationInfo       *ApplicationInfo
	EnabledLayerCount     uint32
	EnabledLayerNames     **byte
	EnabledExtensionCount uint32
	EnabledExtensionNames **byte
}

func (s *InstanceCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeInstanceCreateInfo
		s.ApplicationInfo.tag()
	}
}

// LogicOp is VkLogicOp.
type LogicOp int32

// MemoryAllocateInfo is VkMemoryAllocateInfo.
type MemoryAllocateInfo struct {
	sType           StructureType
	Next            unsafe.Pointer
	AllocationSize  int
	MemoryTypeIndex uint32
}

func (s *MemoryAllocateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeMemoryAllocateInfo
	}
}

// MemoryBarrier is VkMemoryBarrier.
type MemoryBarrier struct {
	sType         StructureType
	Next          unsafe.Pointer
	SrcAccessMask AccessFlags
	DstAccessMask AccessFlags
}

func (s *MemoryBarrier) tag() {
	if s != nil {
		s.sType = StructureTypeMemoryBarrier
	}
}

// MemoryHeap is VkMemoryHeap.
type MemoryHeap struct {
	Size  int
	Flags MemoryHeapFlags
}

// MemoryHeapFlags is VkMemoryHeapFlags.
type MemoryHeapFlags uint32

// MemoryMapFlags is VkMemoryMapFlags.
type MemoryMapFlags uint32

// MemoryPropertyFlags is VkMemoryPropertyFlags.
type MemoryPropertyFlags uint32

// MemoryRequirements is VkMemoryRequirements.
type MemoryRequirements struct {
	Size           int
	Alignment      int
	MemoryTypeBits uint32
}

// MemoryType is VkMemoryType.
type MemoryType struct {
	PropertyFlags MemoryPropertyFlags
	HeapIndex     uint32
}

// ObjectType is VkObjectType.
type ObjectType int32

// Offset2D is VkOffset2D.
type Offset2D struct {
	X int32
	Y int32
}

// Offset3D is VkOffset3D.
type Offset3D struct {
	X int32
	Y int32
	Z int32
}

// PhysicalDevice is VkPhysicalDevice.
type PhysicalDevice uintptr

// PhysicalDeviceFeatures is VkPhysicalDeviceFeatures.
type PhysicalDeviceFeatures struct {
	RobustBufferAccess                      Bool
	FullDrawIndexUint32                     Bool
	ImageCubeArray                          Bool
	IndependentBlend                        Bool
	GeometryShader                          Bool
	TessellationShader                      Bool
	SampleRateShading                       Bool
	DualSrcBlend                            Bool
	LogicOp                                 Bool
	MultiDrawIndirect                       Bool
	DrawIndirectFirstInstance               Bool
	DepthClamp                              Bool
	DepthBiasClamp                          Bool
	FillModeNonSolid                        Bool
	DepthBounds                             Bool
	WideLines                               Bool
	LargePoints                             Bool
	AlphaToOne                              Bool
	MultiViewport                           Bool
	SamplerAnisotropy                       Bool
	TextureCompressionETC2                  Bool
	TextureCompressionASTC_LDR              Bool
	TextureCompressionBC                    Bool
	OcclusionQueryPrecise                   Bool
	PipelineStatisticsQuery                 Bool
	VertexPipelineStoresAndAtomics          Bool
	FragmentStoresAndAtomics                Bool
	ShaderTessellationAndGeometryPointSize  Bool
	ShaderImageGatherExtended               Bool
	ShaderStorageImageExtendedFormats       Bool
	ShaderStorageImageMultisample           Bool
	ShaderStorageImageReadWithoutFormat     Bool
	ShaderStorageImageWriteWithoutFormat    Bool
	ShaderUniformBufferArrayDynamicIndexing Bool
	ShaderSampledImageArrayDynamicIndexing  Bool
	ShaderStorageBufferArrayDynamicIndexing Bool
	ShaderStorageImageArrayDynamicIndexing  Bool
	ShaderClipDistance                      Bool
	ShaderCullDistance                      Bool
	ShaderFloat64                           Bool
	ShaderInt64                             Bool
	ShaderInt16                             Bool
	ShaderResourceResidency                 Bool
	ShaderResourceMinLod                    Bool
	SparseBinding                           Bool
	SparseResidencyBuffer                   Bool
	SparseResidencyImage2D                  Bool
	SparseResidencyImage3D                  Bool
	SparseResidency2Samples                 Bool
	SparseResidency4Samples                 Bool
	SparseResidency8Samples                 Bool
	SparseResidency16Samples                Bool
	SparseResidencyAliased                  Bool
	VariableMultisampleRate                 Bool
	InheritedQueries                        Bool
}

// PhysicalDeviceFeatures2 is VkPhysicalDeviceFeatures2.
type PhysicalDeviceFeatures2 struct {
	sType    StructureType
	Next     unsafe.Pointer
	Features PhysicalDeviceFeatures
}

func (s *PhysicalDeviceFeatures2) tag() {
	if s != nil {
		s.sType = StructureTypePhysicalDeviceFeatures2
	}
}

// Link returns s ready to be another struct's Next.
func (s *PhysicalDeviceFeatures2) Link() unsafe.Pointer {
	s.tag()
	return unsafe.Pointer(s)
}

// PhysicalDeviceLimits is VkPhysicalDeviceLimits.
type PhysicalDeviceLimits struct {
	MaxImageDimension1D                             uint32
	MaxImageDimension2D                             uint32
	MaxImageDimension3D                             uint32
	MaxImageDimensionCube                           uint32
	MaxImageArrayLayers                             uint32
	MaxTexelBufferElements                          uint32
	MaxUniformBufferRange                           uint32
	MaxStorageBufferRange                           uint32
	MaxPushConstantsSize                            uint32
	MaxMemoryAllocationCount                        uint32
	MaxSamplerAllocationCount                       uint32
	BufferImageGranularity                          int
	SparseAddressSpaceSize                          int
	MaxBoundDescriptorSets                          uint32
	MaxPerStageDescriptorSamplers                   uint32
	MaxPerStageDescriptorUniformBuffers             uint32
	MaxPerStageDescriptorStorageBuffers             uint32
	MaxPerStageDescriptorSampledImages              uint32
	MaxPerStageDescriptorStorageImages              uint32
	MaxPerStageDescriptorInputAttachments           uint32
	MaxPerStageResources                            uint32
	MaxDescriptorSetSamplers                        uint32
	MaxDescriptorSetUniformBuffers                  uint32
	MaxDescriptorSetUniformBuffersDynamic           uint32
	MaxDescriptorSetStorageBuffers                  uint32
	MaxDescriptorSetStorageBuffersDynamic           uint32
	MaxDescriptorSetSampledImages                   uint32
	MaxDescriptorSetStorageImages                   uint32
	MaxDescriptorSetInputAttachments                uint32
	MaxVertexInputAttributes                        uint32
	MaxVertexInputBindings                          uint32
	MaxVertexInputAttributeOffset                   uint32
	MaxVertexInputBindingStride                     uint32
	MaxVertexOutputComponents                       uint32
	MaxTessellationGenerationLevel                  uint32
	MaxTessellationPatchSize                        uint32
	MaxTessellationControlPerVertexInputComponents  uint32
	MaxTessellationControlPerVertexOutputComponents uint32
	MaxTessellationControlPerPatchOutputComponents  uint32
	MaxTessellationControlTotalOutputComponents     uint32
	MaxTessellationEvaluationInputComponents        uint32
	MaxTessellationEvaluationOutputComponents       uint32
	MaxGeometryShaderInvocations                    uint32
	MaxGeometryInputComponents                      uint32
	MaxGeometryOutputComponents                     uint32
	MaxGeometryOutputVertices                       uint32
	MaxGeometryTotalOutputComponents                uint32
	MaxFragmentInputComponents                      uint32
	MaxFragmentOutputAttachments                    uint32
	MaxFragmentDualSrcAttachments                   uint32
	MaxFragmentCombinedOutputResources              uint32
	MaxComputeSharedMemorySize                      uint32
	MaxComputeWorkGroupCount                        [3]uint32
	MaxComputeWorkGroupInvocations                  uint32
	MaxComputeWorkGroupSize                         [3]uint32
	SubPixelPrecisionBits                           uint32
	SubTexelPrecisionBits                           uint32
	MipmapPrecisionBits                             uint32
	MaxDrawIndexedIndexValue                        uint32
	MaxDrawIndirectCount                            uint32
	MaxSamplerLodBias                               float32
	MaxSamplerAnisotropy                            float32
	MaxViewports                                    uint32
	MaxViewportDimensions                           [2]uint32
	ViewportBoundsRange                             [2]float32
	ViewportSubPixelBits                            uint32
	MinMemoryMapAlignment                           int
	MinTexelBufferOffsetAlignment                   int
	MinUniformBufferOffsetAlignment                 int
	MinStorageBufferOffsetAlignment                 int
	MinTexelOffset                                  int32
	MaxTexelOffset                                  uint32
	MinTexelGatherOffset                            int32
	MaxTexelGatherOffset                            uint32
	MinInterpolationOffset                          float32
	MaxInterpolationOffset                          float32
	SubPixelInterpolationOffsetBits                 uint32
	MaxFramebufferWidth                             uint32
	MaxFramebufferHeight                            uint32
	MaxFramebufferLayers                            uint32
	FramebufferColorSampleCounts                    SampleCountFlags
	FramebufferDepthSampleCounts                    SampleCountFlags
	FramebufferStencilSampleCounts                  SampleCountFlags
	FramebufferNoAttachmentsSampleCounts            SampleCountFlags
	MaxColorAttachments                             uint32
	SampledImageColorSampleCounts                   SampleCountFlags
	SampledImageIntegerSampleCounts                 SampleCountFlags
	SampledImageDepthSampleCounts                   SampleCountFlags
	SampledImageStencilSampleCounts                 SampleCountFlags
	StorageImageSampleCounts                        SampleCountFlags
	MaxSampleMaskWords                              uint32
	TimestampComputeAndGraphics                     Bool
	TimestampPeriod                                 float32
	MaxClipDistances                                uint32
	MaxCullDistances                                uint32
	MaxCombinedClipAndCullDistances                 uint32
	DiscreteQueuePriorities                         uint32
	PointSizeRange                                  [2]float32
	LineWidthRange                                  [2]float32
	PointSizeGranularity                            float32
	LineWidthGranularity                            float32
	StrictLines                                     Bool
	StandardSampleLocations                         Bool
	OptimalBufferCopyOffsetAlignment                int
	OptimalBufferCopyRowPitchAlignment              int
	NonCoherentAtomSize                             int
}

// PhysicalDeviceMemoryProperties is VkPhysicalDeviceMemoryProperties.
type PhysicalDeviceMemoryProperties struct {
	MemoryTypeCount uint32
	MemoryTypes     [MaxMemoryTypes]MemoryType
	MemoryHeapCount uint32
	MemoryHeaps     [MaxMemoryHeaps]MemoryHeap
}

// PhysicalDevicePortabilitySubsetFeaturesKHR is VkPhysicalDevicePortabilitySubsetFeaturesKHR.
type PhysicalDevicePortabilitySubsetFeaturesKHR struct {
	sType                                  StructureType
	Next                                   unsafe.Pointer
	ConstantAlphaColorBlendFactors         Bool
	Events                                 Bool
	ImageViewFormatReinterpretation        Bool
	ImageViewFormatSwizzle                 Bool
	ImageView2DOn3DImage                   Bool
	MultisampleArrayImage                  Bool
	MutableComparisonSamplers              Bool
	PointPolygons                          Bool
	SamplerMipLodBias                      Bool
	SeparateStencilMaskRef                 Bool
	ShaderSampleRateInterpolationFunctions Bool
	TessellationIsolines                   Bool
	TessellationPointMode                  Bool
	TriangleFans                           Bool
	VertexAttributeAccessBeyondStride      Bool
}

func (s *PhysicalDevicePortabilitySubsetFeaturesKHR) tag() {
	if s != nil {
		s.sType = StructureTypePhysicalDevicePortabilitySubsetFeaturesKHR
	}
}

// Link returns s ready to be another struct's Next.
func (s *PhysicalDevicePortabilitySubsetFeaturesKHR) Link() unsafe.Pointer {
	s.tag()
	return unsafe.Pointer(s)
}

// PhysicalDeviceProperties is VkPhysicalDeviceProperties.
type PhysicalDeviceProperties struct {
	ApiVersion        uint32
	DriverVersion     uint32
	VendorID          uint32
	DeviceID          uint32
	DeviceType        PhysicalDeviceType
	DeviceName        [MaxPhysicalDeviceNameSize]byte
	PipelineCacheUUID [UuidSize]uint8
	Limits            PhysicalDeviceLimits
	SparseProperties  PhysicalDeviceSparseProperties
}

// PhysicalDeviceProperties2 is VkPhysicalDeviceProperties2.
type PhysicalDeviceProperties2 struct {
	sType      StructureType
	Next       unsafe.Pointer
	Properties PhysicalDeviceProperties
}

func (s *PhysicalDeviceProperties2) tag() {
	if s != nil {
		s.sType = StructureTypePhysicalDeviceProperties2
	}
}

// PhysicalDevicePushDescriptorPropertiesKHR is VkPhysicalDevicePushDescriptorPropertiesKHR.
type PhysicalDevicePushDescriptorPropertiesKHR struct {
	sType              StructureType
	Next               unsafe.Pointer
	MaxPushDescriptors uint32
}

func (s *PhysicalDevicePushDescriptorPropertiesKHR) tag() {
	if s != nil {
		s.sType = StructureTypePhysicalDevicePushDescriptorPropertiesKHR
	}
}

// Link returns s ready to be another struct's Next.
func (s *PhysicalDevicePushDescriptorPropertiesKHR) Link() unsafe.Pointer {
	s.tag()
	return unsafe.Pointer(s)
}

// PhysicalDeviceSparseProperties is VkPhysicalDeviceSparseProperties.
type PhysicalDeviceSparseProperties struct {
	ResidencyStandard2DBlockShape            Bool
	ResidencyStandard2DMultisampleBlockShape Bool
	ResidencyStandard3DBlockShape            Bool
	ResidencyAlignedMipSize                  Bool
	ResidencyNonResidentStrict               Bool
}

// PhysicalDeviceType is VkPhysicalDeviceType.
type PhysicalDeviceType int32

// PhysicalDeviceVertexAttributeDivisorFeaturesEXT is VkPhysicalDeviceVertexAttributeDivisorFeaturesEXT.
type PhysicalDeviceVertexAttributeDivisorFeaturesEXT struct {
	sType                                  StructureType
	Next                                   unsafe.Pointer
	VertexAttributeInstanceRateDivisor     Bool
	VertexAttributeInstanceRateZeroDivisor Bool
}

func (s *PhysicalDeviceVertexAttributeDivisorFeaturesEXT) tag() {
	if s != nil {
		s.sType = StructureTypePhysicalDeviceVertexAttributeDivisorFeaturesEXT
	}
}

// Link returns s ready to be another struct's Next.
func (s *PhysicalDeviceVertexAttributeDivisorFeaturesEXT) Link() unsafe.Pointer {
	s.tag()
	return unsafe.Pointer(s)
}

// PhysicalDeviceVertexAttributeDivisorPropertiesEXT is VkPhysicalDeviceVertexAttributeDivisorPropertiesEXT.
type PhysicalDeviceVertexAttributeDivisorPropertiesEXT struct {
	sType                  StructureType
	Next                   unsafe.Pointer
	MaxVertexAttribDivisor uint32
}

func (s *PhysicalDeviceVertexAttributeDivisorPropertiesEXT) tag() {
	if s != nil {
		s.sType = StructureTypePhysicalDeviceVertexAttributeDivisorPropertiesEXT
	}
}

// Link returns s ready to be another struct's Next.
func (s *PhysicalDeviceVertexAttributeDivisorPropertiesEXT) Link() unsafe.Pointer {
	s.tag()
	return unsafe.Pointer(s)
}

// Pipeline is VkPipeline.
type Pipeline uintptr

// PipelineBindPoint is VkPipelineBindPoint.
type PipelineBindPoint int32

// PipelineCache is VkPipelineCache.
type PipelineCache uintptr

// PipelineColorBlendAttachmentState is VkPipelineColorBlendAttachmentState.
type PipelineColorBlendAttachmentState struct {
	BlendEnable         Bool
	SrcColorBlendFactor BlendFactor
	DstColorBlendFactor BlendFactor
	ColorBlendOp        BlendOp
	SrcAlphaBlendFactor BlendFactor
	DstAlphaBlendFactor BlendFactor
	AlphaBlendOp        BlendOp
	ColorWriteMask      ColorComponentFlags
}

// PipelineColorBlendStateCreateFlags is VkPipelineColorBlendStateCreateFlags.
type PipelineColorBlendStateCreateFlags uint32

// PipelineColorBlendStateCreateInfo is VkPipelineColorBlendStateCreateInfo.
type PipelineColorBlendStateCreateInfo struct {
	sType           StructureType
	Next            unsafe.Pointer
	Flags           PipelineColorBlendStateCreateFlags
	LogicOpEnable   Bool
	LogicOp         LogicOp
	AttachmentCount uint32
	Attachments     *PipelineColorBlendAttachmentState
	BlendConstants  [4]float32
}

func (s *PipelineColorBlendStateCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypePipelineColorBlendStateCreateInfo
	}
}

// PipelineCreateFlags is VkPipelineCreateFlags.
type PipelineCreateFlags uint32

// PipelineDepthStencilStateCreateFlags is VkPipelineDepthStencilStateCreateFlags.
type PipelineDepthStencilStateCreateFlags uint32

// PipelineDepthStencilStateCreateInfo is VkPipelineDepthStencilStateCreateInfo.
type PipelineDepthStencilStateCreateInfo struct {
	sType                 StructureType
	Next                  unsafe.Pointer
	Flags                 PipelineDepthStencilStateCreateFlags
	DepthTestEnable       Bool
	DepthWriteEnable      Bool
	DepthCompareOp        CompareOp
	DepthBoundsTestEnable Bool
	StencilTestEnable     Bool
	Front                 StencilOpState
	Back                  StencilOpState
	MinDepthBounds        float32
	MaxDepthBounds        float32
}

func (s *PipelineDepthStencilStateCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypePipelineDepthStencilStateCreateInfo
	}
}

// PipelineDynamicStateCreateFlags is VkPipelineDynamicStateCreateFlags.
type PipelineDynamicStateCreateFlags uint32

// PipelineDynamicStateCreateInfo is VkPipelineDynamicStateCreateInfo.
type PipelineDynamicStateCreateInfo struct {
	sType             StructureType
	Next              unsafe.Pointer
	Flags             PipelineDynamicStateCreateFlags
	DynamicStateCount uint32
	DynamicStates     *DynamicState
}

func (s *PipelineDynamicStateCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypePipelineDynamicStateCreateInfo
	}
}

// PipelineInputAssemblyStateCreateFlags is VkPipelineInputAssemblyStateCreateFlags.
type PipelineInputAssemblyStateCreateFlags uint32

// PipelineInputAssemblyStateCreateInfo is VkPipelineInputAssemblyStateCreateInfo.
type PipelineInputAssemblyStateCreateInfo struct {
	sType                  StructureType
	Next                   unsafe.Pointer
	Flags                  PipelineInputAssemblyStateCreateFlags
	Topology               PrimitiveTopology
	PrimitiveRestartEnable Bool
}

func (s *PipelineInputAssemblyStateCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypePipelineInputAssemblyStateCreateInfo
	}
}

// PipelineLayout is VkPipelineLayout.
type PipelineLayout uintptr

// PipelineLayoutCreateFlags is VkPipelineLayoutCreateFlags.
type PipelineLayoutCreateFlags uint32

// PipelineLayoutCreateInfo is VkPipelineLayoutCreateInfo.
type PipelineLayoutCreateInfo struct {
	sType                  StructureType
	Next                   unsafe.Pointer
	Flags                  PipelineLayoutCreateFlags
	SetLayoutCount         uint32
	SetLayouts             *DescriptorSetLayout
	PushConstantRangeCount uint32
	PushConstantRanges     *PushConstantRange
}

func (s *PipelineLayoutCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypePipelineLayoutCreateInfo
	}
}

// PipelineMultisampleStateCreateFlags is VkPipelineMultisampleStateCreateFlags.
type PipelineMultisampleStateCreateFlags uint32

// PipelineMultisampleStateCreateInfo is VkPipelineMultisampleStateCreateInfo.
type PipelineMultisampleStateCreateInfo struct {
	sType                 StructureType
	Next                  unsafe.Pointer
	Flags                 PipelineMultisampleStateCreateFlags
	RasterizationSamples  SampleCountFlags
	SampleShadingEnable   Bool
	MinSampleShading      float32
	SampleMask            *SampleMask
	AlphaToCoverageEnable Bool
	AlphaToOneEnable      Bool
}

func (s *PipelineMultisampleStateCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypePipelineMultisampleStateCreateInfo
	}
}

// PipelineRasterizationStateCreateFlags is VkPipelineRasterizationStateCreateFlags.
type PipelineRasterizationStateCreateFlags uint32

// PipelineRasterizationStateCreateInfo is VkPipelineRasterizationStateCreateInfo.
type PipelineRasterizationStateCreateInfo struct {
	sType                   StructureType
	Next                    unsafe.Pointer
	Flags                   PipelineRasterizationStateCreateFlags
	DepthClampEnable        Bool
	RasterizerDiscardEnable Bool
	PolygonMode             PolygonMode
	CullMode                CullModeFlags
	FrontFace               FrontFace
	DepthBiasEnable         Bool
	DepthBiasConstantFactor float32
	DepthBiasClamp          float32
	DepthBiasSlopeFactor    float32
	LineWidth               float32
}

func (s *PipelineRasterizationStateCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypePipelineRasterizationStateCreateInfo
	}
}

// PipelineShaderStageCreateFlags is VkPipelineShaderStageCreateFlags.
type PipelineShaderStageCreateFlags uint32

// PipelineShaderStageCreateInfo is VkPipelineShaderStageCreateInfo.
type PipelineShaderStageCreateInfo struct {
	sType              StructureType
	Next               unsafe.Pointer
	Flags              PipelineShaderStageCreateFlags
	Stage              ShaderStageFlags
	Module             ShaderModule
	Name               *byte
	SpecializationInfo *SpecializationInfo
}

func (s *PipelineShaderStageCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypePipelineShaderStageCreateInfo
	}
}

// PipelineStageFlags is VkPipelineStageFlags.
type PipelineStageFlags uint32

// PipelineTessellationStateCreateFlags is VkPipelineTessellationStateCreateFlags.
type PipelineTessellationStateCreateFlags uint32

// PipelineTessellationStateCreateInfo is VkPipelineTessellationStateCreateInfo.
type PipelineTessellationStateCreateInfo struct {
	sType              StructureType
	Next               unsafe.Pointer
	Flags              PipelineTessellationStateCreateFlags
	PatchControlPoints uint32
}

func (s *PipelineTessellationStateCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypePipelineTessellationStateCreateInfo
	}
}

// PipelineVertexInputDivisorStateCreateInfoEXT is VkPipelineVertexInputDivisorStateCreateInfoEXT.
type PipelineVertexInputDivisorStateCreateInfoEXT struct {
	sType                     StructureType
	Next                      unsafe.Pointer
	VertexBindingDivisorCount uint32
	VertexBindingDivisors     *VertexInputBindingDivisorDescriptionEXT
}

func (s *PipelineVertexInputDivisorStateCreateInfoEXT) tag() {
	if s != nil {
		s.sType = StructureTypePipelineVertexInputDivisorStateCreateInfoEXT
	}
}

// Link returns s ready to be another struct's Next.
func (s *PipelineVertexInputDivisorStateCreateInfoEXT) Link() unsafe.Pointer {
	s.tag()
	return unsafe.Pointer(s)
}

// PipelineVertexInputStateCreateFlags is VkPipelineVertexInputStateCreateFlags.
type PipelineVertexInputStateCreateFlags uint32

// PipelineVertexInputStateCreateInfo is VkPipelineVertexInputStateCreateInfo.
type PipelineVertexInputStateCreateInfo struct {
	sType                           StructureType
	Next                            unsafe.Pointer
	Flags                           PipelineVertexInputStateCreateFlags
	VertexBindingDescriptionCount   uint32
	VertexBindingDescriptions       *VertexInputBindingDescription
	VertexAttributeDescriptionCount uint32
	VertexAttributeDescriptions     *VertexInputAttributeDescription
}

func (s *PipelineVertexInputStateCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypePipelineVertexInputStateCreateInfo
	}
}

// PipelineViewportStateCreateFlags is VkPipelineViewportStateCreateFlags.
type PipelineViewportStateCreateFlags uint32

// PipelineViewportStateCreateInfo is VkPipelineViewportStateCreateInfo.
type PipelineViewportStateCreateInfo struct {
	sType         StructureType
	Next          unsafe.Pointer
	Flags         PipelineViewportStateCreateFlags
	ViewportCount uint32
	Viewports     *Viewport
	ScissorCount  uint32
	Scissors      *Rect2D
}

func (s *PipelineViewportStateCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypePipelineViewportStateCreateInfo
	}
}

// PolygonMode is VkPolygonMode.
type PolygonMode int32

// PresentInfoKHR is VkPresentInfoKHR.
type PresentInfoKHR struct {
	sType              StructureType
	Next               unsafe.Pointer
	WaitSemaphoreCount uint32
	WaitSemaphores     *Semaphore
	SwapchainCount     uint32
	Swapchains         *SwapchainKHR
	ImageIndices       *uint32
	Results            *Result
}

func (s *PresentInfoKHR) tag() {
	if s != nil {
		s.sType = StructureTypePresentInfoKHR
	}
}

// PresentModeKHR is VkPresentModeKHR.
type PresentModeKHR int32

// PrimitiveTopology is VkPrimitiveTopology.
type PrimitiveTopology int32

// PushConstantRange is VkPushConstantRange.
type PushConstantRange struct {
	StageFlags ShaderStageFlags
	Offset     uint32
	Size       uint32
}

// QueryControlFlags is VkQueryControlFlags.
type QueryControlFlags uint32

// QueryPipelineStatisticFlags is VkQueryPipelineStatisticFlags.
type QueryPipelineStatisticFlags uint32

// QueryPool is VkQueryPool.
type QueryPool uintptr

// QueryPoolCreateFlags is VkQueryPoolCreateFlags.
type QueryPoolCreateFlags uint32

// QueryPoolCreateInfo is VkQueryPoolCreateInfo.
type QueryPoolCreateInfo struct {
	sType              StructureType
	Next               unsafe.Pointer
	Flags              QueryPoolCreateFlags
	QueryType          QueryType
	QueryCount         uint32
	PipelineStatistics QueryPipelineStatisticFlags
}

func (s *QueryPoolCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeQueryPoolCreateInfo
	}
}

// QueryResultFlags is VkQueryResultFlags.
type QueryResultFlags uint32

// QueryType is VkQueryType.
type QueryType int32

// Queue is VkQueue.
type Queue uintptr

// QueueFamilyProperties is VkQueueFamilyProperties.
type QueueFamilyProperties struct {
	QueueFlags                  QueueFlags
	QueueCount                  uint32
	TimestampValidBits          uint32
	MinImageTransferGranularity Extent3D
}

// QueueFlags is VkQueueFlags.
type QueueFlags uint32

// Rect2D is VkRect2D.
type Rect2D struct {
	Offset Offset2D
	Extent Extent2D
}

// RenderPass is VkRenderPass.
type RenderPass uintptr

// RenderPassBeginInfo is VkRenderPassBeginInfo.
type RenderPassBeginInfo struct {
	sType           StructureType
	Next            unsafe.Pointer
	RenderPass      RenderPass
	Framebuffer     Framebuffer
	RenderArea      Rect2D
	ClearValueCount uint32
	ClearValues     *ClearValue
}

func (s *RenderPassBeginInfo) tag() {
	if s != nil {
		s.sType = StructureTypeRenderPassBeginInfo
	}
}

// RenderPassCreateFlags is VkRenderPassCreateFlags.
type RenderPassCreateFlags uint32

// RenderPassCreateInfo is VkRenderPassCreateInfo.
type RenderPassCreateInfo struct {
	sType           StructureType
	Next            unsafe.Pointer
	Flags           RenderPassCreateFlags
	AttachmentCount uint32
	Attachments     *AttachmentDescription
	SubpassCount    uint32
	Subpasses       *SubpassDescription
	DependencyCount uint32
	Dependencies    *SubpassDependency
}

func (s *RenderPassCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeRenderPassCreateInfo
	}
}

// Result is VkResult.
type Result int32

// SampleCountFlags is VkSampleCountFlags.
type SampleCountFlags uint32

// SampleMask is VkSampleMask.
type SampleMask uint32

// Sampler is VkSampler.
type Sampler uintptr

// SamplerAddressMode is VkSamplerAddressMode.
type SamplerAddressMode int32

// SamplerCreateFlags is VkSamplerCreateFlags.
type SamplerCreateFlags uint32

// SamplerCreateInfo is VkSamplerCreateInfo.
type SamplerCreateInfo struct {
	sType                   StructureType
	Next                    unsafe.Pointer
	Flags                   SamplerCreateFlags
	MagFilter               Filter
	MinFilter               Filter
	MipmapMode              SamplerMipmapMode
	AddressModeU            SamplerAddressMode
	AddressModeV            SamplerAddressMode
	AddressModeW            SamplerAddressMode
	MipLodBias              float32
	AnisotropyEnable        Bool
	MaxAnisotropy           float32
	CompareEnable           Bool
	CompareOp               CompareOp
	MinLod                  float32
	MaxLod                  float32
	BorderColor             BorderColor
	UnnormalizedCoordinates Bool
}

func (s *SamplerCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeSamplerCreateInfo
	}
}

// SamplerMipmapMode is VkSamplerMipmapMode.
type SamplerMipmapMode int32

// Semaphore is VkSemaphore.
type Semaphore uintptr

// SemaphoreCreateFlags is VkSemaphoreCreateFlags.
type SemaphoreCreateFlags uint32

// SemaphoreCreateInfo is VkSemaphoreCreateInfo.
type SemaphoreCreateInfo struct {
	sType StructureType
	Next  unsafe.Pointer
	Flags SemaphoreCreateFlags
}

func (s *SemaphoreCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeSemaphoreCreateInfo
	}
}

// ShaderModule is VkShaderModule.
type ShaderModule uintptr

// ShaderModuleCreateFlags is VkShaderModuleCreateFlags.
type ShaderModuleCreateFlags uint32

// ShaderModuleCreateInfo is VkShaderModuleCreateInfo.
type ShaderModuleCreateInfo struct {
	sType    StructureType
	Next     unsafe.Pointer
	Flags    ShaderModuleCreateFlags
	CodeSize int
	Code     *uint32
}

func (s *ShaderModuleCreateInfo) tag() {
	if s != nil {
		s.sType = StructureTypeShaderModuleCreateInfo
	}
}

// Link returns s ready to be another struct's Next.
func (s *ShaderModuleCreateInfo) Link() unsafe.Pointer {
	s.tag()
	return unsafe.Pointer(s)
}

// ShaderStageFlags is VkShaderStageFlags.
type ShaderStageFlags uint32

// SharingMode is VkSharingMode.
type SharingMode int32

// SpecializationInfo is VkSpecializationInfo.
type SpecializationInfo struct {
	MapEntryCount uint32
	MapEntries    *SpecializationMapEntry
	DataSize      int
	Data          unsafe.Pointer
}

// SpecializationMapEntry is VkSpecializationMapEntry.
type SpecializationMapEntry struct {
	ConstantID uint32
	Offset     uint32
	Size       int
}

// StencilOp is VkStencilOp.
type StencilOp int32

// StencilOpState is VkStencilOpState.
type StencilOpState struct {
	FailOp      StencilOp
	PassOp      StencilOp
	DepthFailOp StencilOp
	CompareOp   CompareOp
	CompareMask uint32
	WriteMask   uint32
	Reference   uint32
}

// StructureType is VkStructureType.
type StructureType int32

// SubmitInfo is VkSubmitInfo.
type SubmitInfo struct {
	sType                StructureType
	Next                 unsafe.Pointer
	WaitSemaphoreCount   uint32
	WaitSemaphores       *Semaphore
	WaitDstStageMask     *PipelineStageFlags
	CommandBufferCount   uint32
	CommandBuffers       *CommandBuffer
	SignalSemaphoreCount uint32
	SignalSemaphores     *Semaphore
}

func (s *SubmitInfo) tag() {
	if s != nil {
		s.sType = StructureTypeSubmitInfo
	}
}

// SubpassContents is VkSubpassContents.
type SubpassContents int32

// SubpassDependency is VkSubpassDependency.
type SubpassDependency struct {
	SrcSubpass      uint32
	DstSubpass      uint32
	SrcStageMask    PipelineStageFlags
	DstStageMask    PipelineStageFlags
	SrcAccessMask   AccessFlags
	DstAccessMask   AccessFlags
	DependencyFlags DependencyFlags
}

// SubpassDescription is VkSubpassDescription.
type SubpassDescription struct {
	Flags                   SubpassDescriptionFlags
	PipelineBindPoint       PipelineBindPoint
	InputAttachmentCount    uint32
	InputAttachments        *AttachmentReference
	ColorAttachmentCount    uint32
	ColorAttachments        *AttachmentReference
	ResolveAttachments      *AttachmentReference
	DepthStencilAttachment  *AttachmentReference
	PreserveAttachmentCount uint32
	PreserveAttachments     *uint32
}

// SubpassDescriptionFlags is VkSubpassDescriptionFlags.
type SubpassDescriptionFlags uint32

// SurfaceCapabilitiesKHR is VkSurfaceCapabilitiesKHR.
type SurfaceCapabilitiesKHR struct {
	MinImageCount           uint32
	MaxImageCount           uint32
	CurrentExtent           Extent2D
	MinImageExtent          Extent2D
	MaxImageExtent          Extent2D
	MaxImageArrayLayers     uint32
	SupportedTransforms     SurfaceTransformFlagsKHR
	CurrentTransform        SurfaceTransformFlagsKHR
	SupportedCompositeAlpha CompositeAlphaFlagsKHR
	SupportedUsageFlags     ImageUsageFlags
}

// SurfaceFormatKHR is VkSurfaceFormatKHR.
type SurfaceFormatKHR struct {
	Format     Format
	ColorSpace ColorSpaceKHR
}

// SurfaceKHR is VkSurfaceKHR.
type SurfaceKHR uintptr

// SurfaceTransformFlagsKHR is VkSurfaceTransformFlagsKHR.
type SurfaceTransformFlagsKHR uint32

// SwapchainCreateFlagsKHR is VkSwapchainCreateFlagsKHR.
type SwapchainCreateFlagsKHR uint32

// SwapchainCreateInfoKHR is VkSwapchainCreateInfoKHR.
type SwapchainCreateInfoKHR struct {
	sType                 StructureType
	Next                  unsafe.Pointer
	Flags                 SwapchainCreateFlagsKHR
	Surface               SurfaceKHR
	MinImageCount         uint32
	ImageFormat           Format
	ImageColorSpace       ColorSpaceKHR
	ImageExtent           Extent2D
	ImageArrayLayers      uint32
	ImageUsage            ImageUsageFlags
	ImageSharingMode      SharingMode
	QueueFamilyIndexCount uint32
	QueueFamilyIndices    *uint32
	PreTransform          SurfaceTransformFlagsKHR
	CompositeAlpha        CompositeAlphaFlagsKHR
	PresentMode           PresentModeKHR
	Clipped               Bool
	OldSwapchain          SwapchainKHR
}

func (s *SwapchainCreateInfoKHR) tag() {
	if s != nil {
		s.sType = StructureTypeSwapchainCreateInfoKHR
	}
}

// SwapchainKHR is VkSwapchainKHR.
type SwapchainKHR uintptr

// ValidationFeatureDisableEXT is VkValidationFeatureDisableEXT.
type ValidationFeatureDisableEXT int32

// ValidationFeatureEnableEXT is VkValidationFeatureEnableEXT.
type ValidationFeatureEnableEXT int32

// ValidationFeaturesEXT is VkValidationFeaturesEXT.
type ValidationFeaturesEXT struct {
	sType                          StructureType
	Next                           unsafe.Pointer
	EnabledValidationFeatureCount  uint32
	EnabledValidationFeatures      *ValidationFeatureEnableEXT
	DisabledValidationFeatureCount uint32
	DisabledValidationFeatures     *ValidationFeatureDisableEXT
}

func (s *ValidationFeaturesEXT) tag() {
	if s != nil {
		s.sType = StructureTypeValidationFeaturesEXT
	}
}

// Link returns s ready to be another struct's Next.
func (s *ValidationFeaturesEXT) Link() unsafe.Pointer {
	s.tag()
	return unsafe.Pointer(s)
}

// VertexInputAttributeDescription is VkVertexInputAttributeDescription.
type VertexInputAttributeDescription struct {
	Location uint32
	Binding  uint32
	Format   Format
	Offset   uint32
}

// VertexInputBindingDescription is VkVertexInputBindingDescription.
type VertexInputBindingDescription struct {
	Binding   uint32
	Stride    uint32
	InputRate VertexInputRate
}

// VertexInputBindingDivisorDescriptionEXT is VkVertexInputBindingDivisorDescriptionEXT.
type VertexInputBindingDivisorDescriptionEXT struct {
	Binding uint32
	Divisor uint32
}

// VertexInputRate is VkVertexInputRate.
type VertexInputRate int32

// Viewport is VkViewport.
type Viewport struct {
	X        float32
	Y        float32
	Width    float32
	Height   float32
	MinDepth float32
	MaxDepth float32
}

// Win32SurfaceCreateFlagsKHR is VkWin32SurfaceCreateFlagsKHR.
type Win32SurfaceCreateFlagsKHR uint32

// Win32SurfaceCreateInfoKHR is VkWin32SurfaceCreateInfoKHR.
type Win32SurfaceCreateInfoKHR struct {
	sType     StructureType
	Next      unsafe.Pointer
	Flags     Win32SurfaceCreateFlagsKHR
	Hinstance uintptr
	Hwnd      uintptr
}

func (s *Win32SurfaceCreateInfoKHR) tag() {
	if s != nil {
		s.sType = StructureTypeWin32SurfaceCreateInfoKHR
	}
}

// WriteDescriptorSet is VkWriteDescriptorSet.
type WriteDescriptorSet struct {
	sType           StructureType
	Next            unsafe.Pointer
	DstSet          DescriptorSet
	DstBinding      uint32
	DstArrayElement uint32
	DescriptorCount uint32
	DescriptorType  DescriptorType
	ImageInfo       *DescriptorImageInfo
	BufferInfo      *DescriptorBufferInfo
	TexelBufferView *BufferView
}

func (s *WriteDescriptorSet) tag() {
	if s != nil {
		s.sType = StructureTypeWriteDescriptorSet
	}
}
