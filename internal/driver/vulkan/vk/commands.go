// Code generated from vk.xml by ./generate. DO NOT EDIT.

package vk

import "unsafe"

// table holds each command's address, and its arguments while it runs.
type table struct {
	vkAcquireNextImageKHR struct {
		address     uintptr
		pImageIndex *uint32
	}
	vkAllocateCommandBuffers struct {
		address         uintptr
		pAllocateInfo   CommandBufferAllocateInfo
		pCommandBuffers *CommandBuffer
	}
	vkAllocateMemory struct {
		address       uintptr
		pAllocateInfo MemoryAllocateInfo
		pMemory       *DeviceMemory
	}
	vkBeginCommandBuffer struct {
		address    uintptr
		pBeginInfo CommandBufferBeginInfo
	}
	vkBindBufferMemory struct {
		address uintptr
	}
	vkBindImageMemory struct {
		address uintptr
	}
	vkCmdBeginRenderPass struct {
		address          uintptr
		pRenderPassBegin RenderPassBeginInfo
	}
	vkCmdBindIndexBuffer struct {
		address uintptr
	}
	vkCmdBindPipeline struct {
		address uintptr
	}
	vkCmdBindVertexBuffers struct {
		address  uintptr
		pBuffers []Buffer
		pOffsets []int
	}
	vkCmdBlitImage struct {
		address  uintptr
		pRegions []ImageBlit
	}
	vkCmdClearColorImage struct {
		address uintptr
		pColor  ClearColorValue
		pRanges []ImageSubresourceRange
	}
	vkCmdClearDepthStencilImage struct {
		address       uintptr
		pDepthStencil ClearDepthStencilValue
		pRanges       []ImageSubresourceRange
	}
	vkCmdCopyBuffer struct {
		address  uintptr
		pRegions []BufferCopy
	}
	vkCmdCopyBufferToImage struct {
		address  uintptr
		pRegions []BufferImageCopy
	}
	vkCmdCopyImage struct {
		address  uintptr
		pRegions []ImageCopy
	}
	vkCmdCopyImageToBuffer struct {
		address  uintptr
		pRegions []BufferImageCopy
	}
	vkCmdDispatch struct {
		address uintptr
	}
	vkCmdDispatchIndirect struct {
		address uintptr
	}
	vkCmdDraw struct {
		address uintptr
	}
	vkCmdDrawIndexed struct {
		address uintptr
	}
	vkCmdDrawIndexedIndirect struct {
		address uintptr
	}
	vkCmdDrawIndirect struct {
		address uintptr
	}
	vkCmdEndRenderPass struct {
		address uintptr
	}
	vkCmdFillBuffer struct {
		address uintptr
	}
	vkCmdPipelineBarrier struct {
		address               uintptr
		pMemoryBarriers       []MemoryBarrier
		pBufferMemoryBarriers []BufferMemoryBarrier
		pImageMemoryBarriers  []ImageMemoryBarrier
	}
	vkCmdPushDescriptorSetKHR struct {
		address           uintptr
		pDescriptorWrites []WriteDescriptorSet
	}
	vkCmdResetQueryPool struct {
		address uintptr
	}
	vkCmdSetScissor struct {
		address   uintptr
		pScissors []Rect2D
	}
	vkCmdSetViewport struct {
		address    uintptr
		pViewports []Viewport
	}
	vkCmdWriteTimestamp struct {
		address uintptr
	}
	vkCreateBuffer struct {
		address     uintptr
		pCreateInfo BufferCreateInfo
		pBuffer     *Buffer
	}
	vkCreateBufferView struct {
		address     uintptr
		pCreateInfo BufferViewCreateInfo
		pView       *BufferView
	}
	vkCreateCommandPool struct {
		address      uintptr
		pCreateInfo  CommandPoolCreateInfo
		pCommandPool *CommandPool
	}
	vkCreateComputePipelines struct {
		address      uintptr
		pCreateInfos []ComputePipelineCreateInfo
		pPipelines   *Pipeline
	}
	vkCreateDebugUtilsMessengerEXT struct {
		address     uintptr
		pCreateInfo DebugUtilsMessengerCreateInfoEXT
		pMessenger  *DebugUtilsMessengerEXT
	}
	vkCreateDescriptorSetLayout struct {
		address     uintptr
		pCreateInfo DescriptorSetLayoutCreateInfo
		pSetLayout  *DescriptorSetLayout
	}
	vkCreateDevice struct {
		address     uintptr
		pCreateInfo DeviceCreateInfo
		pDevice     *Device
	}
	vkCreateFence struct {
		address     uintptr
		pCreateInfo FenceCreateInfo
		pFence      *Fence
	}
	vkCreateFramebuffer struct {
		address      uintptr
		pCreateInfo  FramebufferCreateInfo
		pFramebuffer *Framebuffer
	}
	vkCreateGraphicsPipelines struct {
		address      uintptr
		pCreateInfos []GraphicsPipelineCreateInfo
		pPipelines   *Pipeline
	}
	vkCreateImage struct {
		address     uintptr
		pCreateInfo ImageCreateInfo
		pImage      *Image
	}
	vkCreateImageView struct {
		address     uintptr
		pCreateInfo ImageViewCreateInfo
		pView       *ImageView
	}
	vkCreateInstance struct {
		address     uintptr
		pCreateInfo InstanceCreateInfo
		pInstance   *Instance
	}
	vkCreatePipelineLayout struct {
		address         uintptr
		pCreateInfo     PipelineLayoutCreateInfo
		pPipelineLayout *PipelineLayout
	}
	vkCreateQueryPool struct {
		address     uintptr
		pCreateInfo QueryPoolCreateInfo
		pQueryPool  *QueryPool
	}
	vkCreateRenderPass struct {
		address     uintptr
		pCreateInfo RenderPassCreateInfo
		pRenderPass *RenderPass
	}
	vkCreateSampler struct {
		address     uintptr
		pCreateInfo SamplerCreateInfo
		pSampler    *Sampler
	}
	vkCreateSemaphore struct {
		address     uintptr
		pCreateInfo SemaphoreCreateInfo
		pSemaphore  *Semaphore
	}
	vkCreateShaderModule struct {
		address       uintptr
		pCreateInfo   ShaderModuleCreateInfo
		pShaderModule *ShaderModule
	}
	vkCreateSwapchainKHR struct {
		address     uintptr
		pCreateInfo SwapchainCreateInfoKHR
		pSwapchain  *SwapchainKHR
	}
	vkCreateWin32SurfaceKHR struct {
		address     uintptr
		pCreateInfo Win32SurfaceCreateInfoKHR
		pSurface    *SurfaceKHR
	}
	vkDestroyBuffer struct {
		address uintptr
	}
	vkDestroyBufferView struct {
		address uintptr
	}
	vkDestroyCommandPool struct {
		address uintptr
	}
	vkDestroyDebugUtilsMessengerEXT struct {
		address uintptr
	}
	vkDestroyDescriptorSetLayout struct {
		address uintptr
	}
	vkDestroyDevice struct {
		address uintptr
	}
	vkDestroyFence struct {
		address uintptr
	}
	vkDestroyFramebuffer struct {
		address uintptr
	}
	vkDestroyImage struct {
		address uintptr
	}
	vkDestroyImageView struct {
		address uintptr
	}
	vkDestroyInstance struct {
		address uintptr
	}
	vkDestroyPipeline struct {
		address uintptr
	}
	vkDestroyPipelineLayout struct {
		address uintptr
	}
	vkDestroyQueryPool struct {
		address uintptr
	}
	vkDestroyRenderPass struct {
		address uintptr
	}
	vkDestroySampler struct {
		address uintptr
	}
	vkDestroySemaphore struct {
		address uintptr
	}
	vkDestroyShaderModule struct {
		address uintptr
	}
	vkDestroySurfaceKHR struct {
		address uintptr
	}
	vkDestroySwapchainKHR struct {
		address uintptr
	}
	vkDeviceWaitIdle struct {
		address uintptr
	}
	vkEndCommandBuffer struct {
		address uintptr
	}
	vkEnumerateDeviceExtensionProperties struct {
		address        uintptr
		pLayerName     *byte
		pPropertyCount *uint32
		pProperties    *ExtensionProperties
	}
	vkEnumerateInstanceExtensionProperties struct {
		address        uintptr
		pLayerName     *byte
		pPropertyCount *uint32
		pProperties    *ExtensionProperties
	}
	vkEnumeratePhysicalDevices struct {
		address              uintptr
		pPhysicalDeviceCount *uint32
		pPhysicalDevices     *PhysicalDevice
	}
	vkFreeMemory struct {
		address uintptr
	}
	vkGetBufferMemoryRequirements struct {
		address             uintptr
		pMemoryRequirements *MemoryRequirements
	}
	vkGetDeviceQueue struct {
		address uintptr
		pQueue  *Queue
	}
	vkGetFenceStatus struct {
		address uintptr
	}
	vkGetImageMemoryRequirements struct {
		address             uintptr
		pMemoryRequirements *MemoryRequirements
	}
	vkGetPhysicalDeviceFeatures2 struct {
		address   uintptr
		pFeatures *PhysicalDeviceFeatures2
	}
	vkGetPhysicalDeviceImageFormatProperties struct {
		address                uintptr
		pImageFormatProperties *ImageFormatProperties
	}
	vkGetPhysicalDeviceMemoryProperties struct {
		address           uintptr
		pMemoryProperties *PhysicalDeviceMemoryProperties
	}
	vkGetPhysicalDeviceProperties struct {
		address     uintptr
		pProperties *PhysicalDeviceProperties
	}
	vkGetPhysicalDeviceProperties2 struct {
		address     uintptr
		pProperties *PhysicalDeviceProperties2
	}
	vkGetPhysicalDeviceQueueFamilyProperties struct {
		address                   uintptr
		pQueueFamilyPropertyCount *uint32
		pQueueFamilyProperties    *QueueFamilyProperties
	}
	vkGetPhysicalDeviceSurfaceCapabilitiesKHR struct {
		address              uintptr
		pSurfaceCapabilities *SurfaceCapabilitiesKHR
	}
	vkGetPhysicalDeviceSurfaceFormatsKHR struct {
		address             uintptr
		pSurfaceFormatCount *uint32
		pSurfaceFormats     *SurfaceFormatKHR
	}
	vkGetPhysicalDeviceSurfacePresentModesKHR struct {
		address           uintptr
		pPresentModeCount *uint32
		pPresentModes     *PresentModeKHR
	}
	vkGetPhysicalDeviceSurfaceSupportKHR struct {
		address    uintptr
		pSupported *Bool
	}
	vkGetQueryPoolResults struct {
		address uintptr
		pData   unsafe.Pointer
	}
	vkGetSwapchainImagesKHR struct {
		address              uintptr
		pSwapchainImageCount *uint32
		pSwapchainImages     *Image
	}
	vkMapMemory struct {
		address uintptr
		ppData  *unsafe.Pointer
	}
	vkQueuePresentKHR struct {
		address      uintptr
		pPresentInfo PresentInfoKHR
	}
	vkQueueSubmit struct {
		address  uintptr
		pSubmits []SubmitInfo
	}
	vkQueueWaitIdle struct {
		address uintptr
	}
	vkResetCommandPool struct {
		address uintptr
	}
	vkResetFences struct {
		address uintptr
		pFences []Fence
	}
	vkWaitForFences struct {
		address uintptr
		pFences []Fence
	}
}

func (c *table) findDevice(find func(string) uintptr) {
	c.vkAcquireNextImageKHR.address = find("vkAcquireNextImageKHR")
	c.vkAllocateCommandBuffers.address = find("vkAllocateCommandBuffers")
	c.vkAllocateMemory.address = find("vkAllocateMemory")
	c.vkBeginCommandBuffer.address = find("vkBeginCommandBuffer")
	c.vkBindBufferMemory.address = find("vkBindBufferMemory")
	c.vkBindImageMemory.address = find("vkBindImageMemory")
	c.vkCmdBeginRenderPass.address = find("vkCmdBeginRenderPass")
	c.vkCmdBindIndexBuffer.address = find("vkCmdBindIndexBuffer")
	c.vkCmdBindPipeline.address = find("vkCmdBindPipeline")
	c.vkCmdBindVertexBuffers.address = find("vkCmdBindVertexBuffers")
	c.vkCmdBlitImage.address = find("vkCmdBlitImage")
	c.vkCmdClearColorImage.address = find("vkCmdClearColorImage")
	c.vkCmdClearDepthStencilImage.address = find("vkCmdClearDepthStencilImage")
	c.vkCmdCopyBuffer.address = find("vkCmdCopyBuffer")
	c.vkCmdCopyBufferToImage.address = find("vkCmdCopyBufferToImage")
	c.vkCmdCopyImage.address = find("vkCmdCopyImage")
	c.vkCmdCopyImageToBuffer.address = find("vkCmdCopyImageToBuffer")
	c.vkCmdDispatch.address = find("vkCmdDispatch")
	c.vkCmdDispatchIndirect.address = find("vkCmdDispatchIndirect")
	c.vkCmdDraw.address = find("vkCmdDraw")
	c.vkCmdDrawIndexed.address = find("vkCmdDrawIndexed")
	c.vkCmdDrawIndexedIndirect.address = find("vkCmdDrawIndexedIndirect")
	c.vkCmdDrawIndirect.address = find("vkCmdDrawIndirect")
	c.vkCmdEndRenderPass.address = find("vkCmdEndRenderPass")
	c.vkCmdFillBuffer.address = find("vkCmdFillBuffer")
	c.vkCmdPipelineBarrier.address = find("vkCmdPipelineBarrier")
	c.vkCmdPushDescriptorSetKHR.address = find("vkCmdPushDescriptorSetKHR")
	c.vkCmdResetQueryPool.address = find("vkCmdResetQueryPool")
	c.vkCmdSetScissor.address = find("vkCmdSetScissor")
	c.vkCmdSetViewport.address = find("vkCmdSetViewport")
	c.vkCmdWriteTimestamp.address = find("vkCmdWriteTimestamp")
	c.vkCreateBuffer.address = find("vkCreateBuffer")
	c.vkCreateBufferView.address = find("vkCreateBufferView")
	c.vkCreateCommandPool.address = find("vkCreateCommandPool")
	c.vkCreateComputePipelines.address = find("vkCreateComputePipelines")
	c.vkCreateDescriptorSetLayout.address = find("vkCreateDescriptorSetLayout")
	c.vkCreateFence.address = find("vkCreateFence")
	c.vkCreateFramebuffer.address = find("vkCreateFramebuffer")
	c.vkCreateGraphicsPipelines.address = find("vkCreateGraphicsPipelines")
	c.vkCreateImage.address = find("vkCreateImage")
	c.vkCreateImageView.address = find("vkCreateImageView")
	c.vkCreatePipelineLayout.address = find("vkCreatePipelineLayout")
	c.vkCreateQueryPool.address = find("vkCreateQueryPool")
	c.vkCreateRenderPass.address = find("vkCreateRenderPass")
	c.vkCreateSampler.address = find("vkCreateSampler")
	c.vkCreateSemaphore.address = find("vkCreateSemaphore")
	c.vkCreateShaderModule.address = find("vkCreateShaderModule")
	c.vkCreateSwapchainKHR.address = find("vkCreateSwapchainKHR")
	c.vkDestroyBuffer.address = find("vkDestroyBuffer")
	c.vkDestroyBufferView.address = find("vkDestroyBufferView")
	c.vkDestroyCommandPool.address = find("vkDestroyCommandPool")
	c.vkDestroyDescriptorSetLayout.address = find("vkDestroyDescriptorSetLayout")
	c.vkDestroyDevice.address = find("vkDestroyDevice")
	c.vkDestroyFence.address = find("vkDestroyFence")
	c.vkDestroyFramebuffer.address = find("vkDestroyFramebuffer")
	c.vkDestroyImage.address = find("vkDestroyImage")
	c.vkDestroyImageView.address = find("vkDestroyImageView")
	c.vkDestroyPipeline.address = find("vkDestroyPipeline")
	c.vkDestroyPipelineLayout.address = find("vkDestroyPipelineLayout")
	c.vkDestroyQueryPool.address = find("vkDestroyQueryPool")
	c.vkDestroyRenderPass.address = find("vkDestroyRenderPass")
	c.vkDestroySampler.address = find("vkDestroySampler")
	c.vkDestroySemaphore.address = find("vkDestroySemaphore")
	c.vkDestroyShaderModule.address = find("vkDestroyShaderModule")
	c.vkDestroySwapchainKHR.address = find("vkDestroySwapchainKHR")
	c.vkDeviceWaitIdle.address = find("vkDeviceWaitIdle")
	c.vkEndCommandBuffer.address = find("vkEndCommandBuffer")
	c.vkFreeMemory.address = find("vkFreeMemory")
	c.vkGetBufferMemoryRequirements.address = find("vkGetBufferMemoryRequirements")
	c.vkGetDeviceQueue.address = find("vkGetDeviceQueue")
	c.vkGetFenceStatus.address = find("vkGetFenceStatus")
	c.vkGetImageMemoryRequirements.address = find("vkGetImageMemoryRequirements")
	c.vkGetQueryPoolResults.address = find("vkGetQueryPoolResults")
	c.vkGetSwapchainImagesKHR.address = find("vkGetSwapchainImagesKHR")
	c.vkMapMemory.address = find("vkMapMemory")
	c.vkQueuePresentKHR.address = find("vkQueuePresentKHR")
	c.vkQueueSubmit.address = find("vkQueueSubmit")
	c.vkQueueWaitIdle.address = find("vkQueueWaitIdle")
	c.vkResetCommandPool.address = find("vkResetCommandPool")
	c.vkResetFences.address = find("vkResetFences")
	c.vkWaitForFences.address = find("vkWaitForFences")
}

func (c *table) findGlobal(find func(string) uintptr) {
	c.vkCreateInstance.address = find("vkCreateInstance")
	c.vkEnumerateInstanceExtensionProperties.address = find("vkEnumerateInstanceExtensionProperties")
}

func (c *table) findInstance(find func(string) uintptr) {
	c.vkCreateDebugUtilsMessengerEXT.address = find("vkCreateDebugUtilsMessengerEXT")
	c.vkCreateDevice.address = find("vkCreateDevice")
	c.vkCreateWin32SurfaceKHR.address = find("vkCreateWin32SurfaceKHR")
	c.vkDestroyDebugUtilsMessengerEXT.address = find("vkDestroyDebugUtilsMessengerEXT")
	c.vkDestroyInstance.address = find("vkDestroyInstance")
	c.vkDestroySurfaceKHR.address = find("vkDestroySurfaceKHR")
	c.vkEnumerateDeviceExtensionProperties.address = find("vkEnumerateDeviceExtensionProperties")
	c.vkEnumeratePhysicalDevices.address = find("vkEnumeratePhysicalDevices")
	c.vkGetPhysicalDeviceFeatures2.address = find("vkGetPhysicalDeviceFeatures2")
	c.vkGetPhysicalDeviceImageFormatProperties.address = find("vkGetPhysicalDeviceImageFormatProperties")
	c.vkGetPhysicalDeviceMemoryProperties.address = find("vkGetPhysicalDeviceMemoryProperties")
	c.vkGetPhysicalDeviceProperties.address = find("vkGetPhysicalDeviceProperties")
	c.vkGetPhysicalDeviceProperties2.address = find("vkGetPhysicalDeviceProperties2")
	c.vkGetPhysicalDeviceQueueFamilyProperties.address = find("vkGetPhysicalDeviceQueueFamilyProperties")
	c.vkGetPhysicalDeviceSurfaceCapabilitiesKHR.address = find("vkGetPhysicalDeviceSurfaceCapabilitiesKHR")
	c.vkGetPhysicalDeviceSurfaceFormatsKHR.address = find("vkGetPhysicalDeviceSurfaceFormatsKHR")
	c.vkGetPhysicalDeviceSurfacePresentModesKHR.address = find("vkGetPhysicalDeviceSurfacePresentModesKHR")
	c.vkGetPhysicalDeviceSurfaceSupportKHR.address = find("vkGetPhysicalDeviceSurfaceSupportKHR")
}

// AcquireNextImageKHR calls vkAcquireNextImageKHR.
func (c *Commands) AcquireNextImageKHR(device Device, swapchain SwapchainKHR, timeout uint64, semaphore Semaphore, fence Fence, imageIndex *uint32) Result {
	s := &c.vkAcquireNextImageKHR
	s.pImageIndex = imageIndex
	return Result(c.call(s.address, uintptr(device), uintptr(swapchain), uintptr(timeout), uintptr(semaphore), uintptr(fence), uintptr(unsafe.Pointer(s.pImageIndex))))
}

// AllocateCommandBuffers calls vkAllocateCommandBuffers.
func (c *Commands) AllocateCommandBuffers(device Device, allocateInfo CommandBufferAllocateInfo, commandBuffers *CommandBuffer) Result {
	s := &c.vkAllocateCommandBuffers
	s.pAllocateInfo = allocateInfo
	s.pAllocateInfo.tag()
	s.pCommandBuffers = commandBuffers
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pAllocateInfo)), uintptr(unsafe.Pointer(s.pCommandBuffers))))
}

// AllocateMemory calls vkAllocateMemory.
func (c *Commands) AllocateMemory(device Device, allocateInfo MemoryAllocateInfo, memory *DeviceMemory) Result {
	s := &c.vkAllocateMemory
	s.pAllocateInfo = allocateInfo
	s.pAllocateInfo.tag()
	s.pMemory = memory
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pAllocateInfo)), 0, uintptr(unsafe.Pointer(s.pMemory))))
}

// BeginCommandBuffer calls vkBeginCommandBuffer.
func (c *Commands) BeginCommandBuffer(commandBuffer CommandBuffer, beginInfo CommandBufferBeginInfo) Result {
	s := &c.vkBeginCommandBuffer
	s.pBeginInfo = beginInfo
	s.pBeginInfo.tag()
	return Result(c.call(s.address, uintptr(commandBuffer), uintptr(unsafe.Pointer(&s.pBeginInfo))))
}

// BindBufferMemory calls vkBindBufferMemory.
func (c *Commands) BindBufferMemory(device Device, buffer Buffer, memory DeviceMemory, memoryOffset int) Result {
	s := &c.vkBindBufferMemory
	return Result(c.call(s.address, uintptr(device), uintptr(buffer), uintptr(memory), uintptr(memoryOffset)))
}

// BindImageMemory calls vkBindImageMemory.
func (c *Commands) BindImageMemory(device Device, image Image, memory DeviceMemory, memoryOffset int) Result {
	s := &c.vkBindImageMemory
	return Result(c.call(s.address, uintptr(device), uintptr(image), uintptr(memory), uintptr(memoryOffset)))
}

// CmdBeginRenderPass calls vkCmdBeginRenderPass.
func (c *Commands) CmdBeginRenderPass(commandBuffer CommandBuffer, renderPassBegin RenderPassBeginInfo, contents SubpassContents) {
	s := &c.vkCmdBeginRenderPass
	s.pRenderPassBegin = renderPassBegin
	s.pRenderPassBegin.tag()
	c.call(s.address, uintptr(commandBuffer), uintptr(unsafe.Pointer(&s.pRenderPassBegin)), uintptr(contents))
}

// CmdBindIndexBuffer calls vkCmdBindIndexBuffer.
func (c *Commands) CmdBindIndexBuffer(commandBuffer CommandBuffer, buffer Buffer, offset int, indexType IndexType) {
	s := &c.vkCmdBindIndexBuffer
	c.call(s.address, uintptr(commandBuffer), uintptr(buffer), uintptr(offset), uintptr(indexType))
}

// CmdBindPipeline calls vkCmdBindPipeline.
func (c *Commands) CmdBindPipeline(commandBuffer CommandBuffer, pipelineBindPoint PipelineBindPoint, pipeline Pipeline) {
	s := &c.vkCmdBindPipeline
	c.call(s.address, uintptr(commandBuffer), uintptr(pipelineBindPoint), uintptr(pipeline))
}

// CmdBindVertexBuffers calls vkCmdBindVertexBuffers.
func (c *Commands) CmdBindVertexBuffers(commandBuffer CommandBuffer, firstBinding uint32, buffers []Buffer, offsets []int) {
	s := &c.vkCmdBindVertexBuffers
	s.pBuffers = append(s.pBuffers[:0], buffers...)
	s.pOffsets = append(s.pOffsets[:0], offsets...)
	c.call(s.address, uintptr(commandBuffer), uintptr(firstBinding), uintptr(len(s.pBuffers)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pBuffers))), uintptr(unsafe.Pointer(unsafe.SliceData(s.pOffsets))))
}

// CmdBlitImage calls vkCmdBlitImage.
func (c *Commands) CmdBlitImage(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstImage Image, dstImageLayout ImageLayout, regions []ImageBlit, filter Filter) {
	s := &c.vkCmdBlitImage
	s.pRegions = append(s.pRegions[:0], regions...)
	c.call(s.address, uintptr(commandBuffer), uintptr(srcImage), uintptr(srcImageLayout), uintptr(dstImage), uintptr(dstImageLayout), uintptr(len(s.pRegions)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pRegions))), uintptr(filter))
}

// CmdClearColorImage calls vkCmdClearColorImage.
func (c *Commands) CmdClearColorImage(commandBuffer CommandBuffer, image Image, imageLayout ImageLayout, color ClearColorValue, ranges []ImageSubresourceRange) {
	s := &c.vkCmdClearColorImage
	s.pColor = color
	s.pRanges = append(s.pRanges[:0], ranges...)
	c.call(s.address, uintptr(commandBuffer), uintptr(image), uintptr(imageLayout), uintptr(unsafe.Pointer(&s.pColor)), uintptr(len(s.pRanges)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pRanges))))
}

// CmdClearDepthStencilImage calls vkCmdClearDepthStencilImage.
func (c *Commands) CmdClearDepthStencilImage(commandBuffer CommandBuffer, image Image, imageLayout ImageLayout, depthStencil ClearDepthStencilValue, ranges []ImageSubresourceRange) {
	s := &c.vkCmdClearDepthStencilImage
	s.pDepthStencil = depthStencil
	s.pRanges = append(s.pRanges[:0], ranges...)
	c.call(s.address, uintptr(commandBuffer), uintptr(image), uintptr(imageLayout), uintptr(unsafe.Pointer(&s.pDepthStencil)), uintptr(len(s.pRanges)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pRanges))))
}

// CmdCopyBuffer calls vkCmdCopyBuffer.
func (c *Commands) CmdCopyBuffer(commandBuffer CommandBuffer, srcBuffer Buffer, dstBuffer Buffer, regions []BufferCopy) {
	s := &c.vkCmdCopyBuffer
	s.pRegions = append(s.pRegions[:0], regions...)
	c.call(s.address, uintptr(commandBuffer), uintptr(srcBuffer), uintptr(dstBuffer), uintptr(len(s.pRegions)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pRegions))))
}

// CmdCopyBufferToImage calls vkCmdCopyBufferToImage.
func (c *Commands) CmdCopyBufferToImage(commandBuffer CommandBuffer, srcBuffer Buffer, dstImage Image, dstImageLayout ImageLayout, regions []BufferImageCopy) {
	s := &c.vkCmdCopyBufferToImage
	s.pRegions = append(s.pRegions[:0], regions...)
	c.call(s.address, uintptr(commandBuffer), uintptr(srcBuffer), uintptr(dstImage), uintptr(dstImageLayout), uintptr(len(s.pRegions)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pRegions))))
}

// CmdCopyImage calls vkCmdCopyImage.
func (c *Commands) CmdCopyImage(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstImage Image, dstImageLayout ImageLayout, regions []ImageCopy) {
	s := &c.vkCmdCopyImage
	s.pRegions = append(s.pRegions[:0], regions...)
	c.call(s.address, uintptr(commandBuffer), uintptr(srcImage), uintptr(srcImageLayout), uintptr(dstImage), uintptr(dstImageLayout), uintptr(len(s.pRegions)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pRegions))))
}

// CmdCopyImageToBuffer calls vkCmdCopyImageToBuffer.
func (c *Commands) CmdCopyImageToBuffer(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstBuffer Buffer, regions []BufferImageCopy) {
	s := &c.vkCmdCopyImageToBuffer
	s.pRegions = append(s.pRegions[:0], regions...)
	c.call(s.address, uintptr(commandBuffer), uintptr(srcImage), uintptr(srcImageLayout), uintptr(dstBuffer), uintptr(len(s.pRegions)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pRegions))))
}

// CmdDispatch calls vkCmdDispatch.
func (c *Commands) CmdDispatch(commandBuffer CommandBuffer, groupCountX uint32, groupCountY uint32, groupCountZ uint32) {
	s := &c.vkCmdDispatch
	c.call(s.address, uintptr(commandBuffer), uintptr(groupCountX), uintptr(groupCountY), uintptr(groupCountZ))
}

// CmdDispatchIndirect calls vkCmdDispatchIndirect.
func (c *Commands) CmdDispatchIndirect(commandBuffer CommandBuffer, buffer Buffer, offset int) {
	s := &c.vkCmdDispatchIndirect
	c.call(s.address, uintptr(commandBuffer), uintptr(buffer), uintptr(offset))
}

// CmdDraw calls vkCmdDraw.
func (c *Commands) CmdDraw(commandBuffer CommandBuffer, vertexCount uint32, instanceCount uint32, firstVertex uint32, firstInstance uint32) {
	s := &c.vkCmdDraw
	c.call(s.address, uintptr(commandBuffer), uintptr(vertexCount), uintptr(instanceCount), uintptr(firstVertex), uintptr(firstInstance))
}

// CmdDrawIndexed calls vkCmdDrawIndexed.
func (c *Commands) CmdDrawIndexed(commandBuffer CommandBuffer, indexCount uint32, instanceCount uint32, firstIndex uint32, vertexOffset int32, firstInstance uint32) {
	s := &c.vkCmdDrawIndexed
	c.call(s.address, uintptr(commandBuffer), uintptr(indexCount), uintptr(instanceCount), uintptr(firstIndex), uintptr(vertexOffset), uintptr(firstInstance))
}

// CmdDrawIndexedIndirect calls vkCmdDrawIndexedIndirect.
func (c *Commands) CmdDrawIndexedIndirect(commandBuffer CommandBuffer, buffer Buffer, offset int, drawCount uint32, stride uint32) {
	s := &c.vkCmdDrawIndexedIndirect
	c.call(s.address, uintptr(commandBuffer), uintptr(buffer), uintptr(offset), uintptr(drawCount), uintptr(stride))
}

// CmdDrawIndirect calls vkCmdDrawIndirect.
func (c *Commands) CmdDrawIndirect(commandBuffer CommandBuffer, buffer Buffer, offset int, drawCount uint32, stride uint32) {
	s := &c.vkCmdDrawIndirect
	c.call(s.address, uintptr(commandBuffer), uintptr(buffer), uintptr(offset), uintptr(drawCount), uintptr(stride))
}

// CmdEndRenderPass calls vkCmdEndRenderPass.
func (c *Commands) CmdEndRenderPass(commandBuffer CommandBuffer) {
	s := &c.vkCmdEndRenderPass
	c.call(s.address, uintptr(commandBuffer))
}

// CmdFillBuffer calls vkCmdFillBuffer.
func (c *Commands) CmdFillBuffer(commandBuffer CommandBuffer, dstBuffer Buffer, dstOffset int, size int, data uint32) {
	s := &c.vkCmdFillBuffer
	c.call(s.address, uintptr(commandBuffer), uintptr(dstBuffer), uintptr(dstOffset), uintptr(size), uintptr(data))
}

// CmdPipelineBarrier calls vkCmdPipelineBarrier.
func (c *Commands) CmdPipelineBarrier(commandBuffer CommandBuffer, srcStageMask PipelineStageFlags, dstStageMask PipelineStageFlags, dependencyFlags DependencyFlags, memoryBarriers []MemoryBarrier, bufferMemoryBarriers []BufferMemoryBarrier, imageMemoryBarriers []ImageMemoryBarrier) {
	s := &c.vkCmdPipelineBarrier
	s.pMemoryBarriers = append(s.pMemoryBarriers[:0], memoryBarriers...)
	for i := range s.pMemoryBarriers {
		s.pMemoryBarriers[i].tag()
	}
	s.pBufferMemoryBarriers = append(s.pBufferMemoryBarriers[:0], bufferMemoryBarriers...)
	for i := range s.pBufferMemoryBarriers {
		s.pBufferMemoryBarriers[i].tag()
	}
	s.pImageMemoryBarriers = append(s.pImageMemoryBarriers[:0], imageMemoryBarriers...)
	for i := range s.pImageMemoryBarriers {
		s.pImageMemoryBarriers[i].tag()
	}
	c.call(s.address, uintptr(commandBuffer), uintptr(srcStageMask), uintptr(dstStageMask), uintptr(dependencyFlags), uintptr(len(s.pMemoryBarriers)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pMemoryBarriers))), uintptr(len(s.pBufferMemoryBarriers)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pBufferMemoryBarriers))), uintptr(len(s.pImageMemoryBarriers)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pImageMemoryBarriers))))
}

// CmdPushDescriptorSetKHR calls vkCmdPushDescriptorSetKHR.
func (c *Commands) CmdPushDescriptorSetKHR(commandBuffer CommandBuffer, pipelineBindPoint PipelineBindPoint, layout PipelineLayout, set uint32, descriptorWrites []WriteDescriptorSet) {
	s := &c.vkCmdPushDescriptorSetKHR
	s.pDescriptorWrites = append(s.pDescriptorWrites[:0], descriptorWrites...)
	for i := range s.pDescriptorWrites {
		s.pDescriptorWrites[i].tag()
	}
	c.call(s.address, uintptr(commandBuffer), uintptr(pipelineBindPoint), uintptr(layout), uintptr(set), uintptr(len(s.pDescriptorWrites)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pDescriptorWrites))))
}

// CmdResetQueryPool calls vkCmdResetQueryPool.
func (c *Commands) CmdResetQueryPool(commandBuffer CommandBuffer, queryPool QueryPool, firstQuery uint32, queryCount uint32) {
	s := &c.vkCmdResetQueryPool
	c.call(s.address, uintptr(commandBuffer), uintptr(queryPool), uintptr(firstQuery), uintptr(queryCount))
}

// CmdSetScissor calls vkCmdSetScissor.
func (c *Commands) CmdSetScissor(commandBuffer CommandBuffer, firstScissor uint32, scissors []Rect2D) {
	s := &c.vkCmdSetScissor
	s.pScissors = append(s.pScissors[:0], scissors...)
	c.call(s.address, uintptr(commandBuffer), uintptr(firstScissor), uintptr(len(s.pScissors)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pScissors))))
}

// CmdSetViewport calls vkCmdSetViewport.
func (c *Commands) CmdSetViewport(commandBuffer CommandBuffer, firstViewport uint32, viewports []Viewport) {
	s := &c.vkCmdSetViewport
	s.pViewports = append(s.pViewports[:0], viewports...)
	c.call(s.address, uintptr(commandBuffer), uintptr(firstViewport), uintptr(len(s.pViewports)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pViewports))))
}

// CmdWriteTimestamp calls vkCmdWriteTimestamp.
func (c *Commands) CmdWriteTimestamp(commandBuffer CommandBuffer, pipelineStage PipelineStageFlags, queryPool QueryPool, query uint32) {
	s := &c.vkCmdWriteTimestamp
	c.call(s.address, uintptr(commandBuffer), uintptr(pipelineStage), uintptr(queryPool), uintptr(query))
}

// CreateBuffer calls vkCreateBuffer.
func (c *Commands) CreateBuffer(device Device, createInfo BufferCreateInfo, buffer *Buffer) Result {
	s := &c.vkCreateBuffer
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pBuffer = buffer
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pBuffer))))
}

// CreateBufferView calls vkCreateBufferView.
func (c *Commands) CreateBufferView(device Device, createInfo BufferViewCreateInfo, view *BufferView) Result {
	s := &c.vkCreateBufferView
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pView = view
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pView))))
}

// CreateCommandPool calls vkCreateCommandPool.
func (c *Commands) CreateCommandPool(device Device, createInfo CommandPoolCreateInfo, commandPool *CommandPool) Result {
	s := &c.vkCreateCommandPool
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pCommandPool = commandPool
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pCommandPool))))
}

// CreateComputePipelines calls vkCreateComputePipelines.
func (c *Commands) CreateComputePipelines(device Device, pipelineCache PipelineCache, createInfos []ComputePipelineCreateInfo, pipelines *Pipeline) Result {
	s := &c.vkCreateComputePipelines
	s.pCreateInfos = append(s.pCreateInfos[:0], createInfos...)
	for i := range s.pCreateInfos {
		s.pCreateInfos[i].tag()
	}
	s.pPipelines = pipelines
	return Result(c.call(s.address, uintptr(device), uintptr(pipelineCache), uintptr(len(s.pCreateInfos)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pCreateInfos))), 0, uintptr(unsafe.Pointer(s.pPipelines))))
}

// CreateDebugUtilsMessengerEXT calls vkCreateDebugUtilsMessengerEXT.
func (c *Commands) CreateDebugUtilsMessengerEXT(instance Instance, createInfo DebugUtilsMessengerCreateInfoEXT, messenger *DebugUtilsMessengerEXT) Result {
	s := &c.vkCreateDebugUtilsMessengerEXT
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pMessenger = messenger
	return Result(c.call(s.address, uintptr(instance), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pMessenger))))
}

// CreateDescriptorSetLayout calls vkCreateDescriptorSetLayout.
func (c *Commands) CreateDescriptorSetLayout(device Device, createInfo DescriptorSetLayoutCreateInfo, setLayout *DescriptorSetLayout) Result {
	s := &c.vkCreateDescriptorSetLayout
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pSetLayout = setLayout
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pSetLayout))))
}

// CreateDevice calls vkCreateDevice.
func (c *Commands) CreateDevice(physicalDevice PhysicalDevice, createInfo DeviceCreateInfo, device *Device) Result {
	s := &c.vkCreateDevice
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pDevice = device
	return Result(c.call(s.address, uintptr(physicalDevice), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pDevice))))
}

// CreateFence calls vkCreateFence.
func (c *Commands) CreateFence(device Device, createInfo FenceCreateInfo, fence *Fence) Result {
	s := &c.vkCreateFence
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pFence = fence
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pFence))))
}

// CreateFramebuffer calls vkCreateFramebuffer.
func (c *Commands) CreateFramebuffer(device Device, createInfo FramebufferCreateInfo, framebuffer *Framebuffer) Result {
	s := &c.vkCreateFramebuffer
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pFramebuffer = framebuffer
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pFramebuffer))))
}

// CreateGraphicsPipelines calls vkCreateGraphicsPipelines.
func (c *Commands) CreateGraphicsPipelines(device Device, pipelineCache PipelineCache, createInfos []GraphicsPipelineCreateInfo, pipelines *Pipeline) Result {
	s := &c.vkCreateGraphicsPipelines
	s.pCreateInfos = append(s.pCreateInfos[:0], createInfos...)
	for i := range s.pCreateInfos {
		s.pCreateInfos[i].tag()
	}
	s.pPipelines = pipelines
	return Result(c.call(s.address, uintptr(device), uintptr(pipelineCache), uintptr(len(s.pCreateInfos)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pCreateInfos))), 0, uintptr(unsafe.Pointer(s.pPipelines))))
}

// CreateImage calls vkCreateImage.
func (c *Commands) CreateImage(device Device, createInfo ImageCreateInfo, image *Image) Result {
	s := &c.vkCreateImage
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pImage = image
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pImage))))
}

// CreateImageView calls vkCreateImageView.
func (c *Commands) CreateImageView(device Device, createInfo ImageViewCreateInfo, view *ImageView) Result {
	s := &c.vkCreateImageView
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pView = view
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pView))))
}

// CreateInstance calls vkCreateInstance.
func (c *Commands) CreateInstance(createInfo InstanceCreateInfo, instance *Instance) Result {
	s := &c.vkCreateInstance
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pInstance = instance
	return Result(c.call(s.address, uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pInstance))))
}

// CreatePipelineLayout calls vkCreatePipelineLayout.
func (c *Commands) CreatePipelineLayout(device Device, createInfo PipelineLayoutCreateInfo, pipelineLayout *PipelineLayout) Result {
	s := &c.vkCreatePipelineLayout
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pPipelineLayout = pipelineLayout
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pPipelineLayout))))
}

// CreateQueryPool calls vkCreateQueryPool.
func (c *Commands) CreateQueryPool(device Device, createInfo QueryPoolCreateInfo, queryPool *QueryPool) Result {
	s := &c.vkCreateQueryPool
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pQueryPool = queryPool
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pQueryPool))))
}

// CreateRenderPass calls vkCreateRenderPass.
func (c *Commands) CreateRenderPass(device Device, createInfo RenderPassCreateInfo, renderPass *RenderPass) Result {
	s := &c.vkCreateRenderPass
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pRenderPass = renderPass
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pRenderPass))))
}

// CreateSampler calls vkCreateSampler.
func (c *Commands) CreateSampler(device Device, createInfo SamplerCreateInfo, sampler *Sampler) Result {
	s := &c.vkCreateSampler
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pSampler = sampler
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pSampler))))
}

// CreateSemaphore calls vkCreateSemaphore.
func (c *Commands) CreateSemaphore(device Device, createInfo SemaphoreCreateInfo, semaphore *Semaphore) Result {
	s := &c.vkCreateSemaphore
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pSemaphore = semaphore
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pSemaphore))))
}

// CreateShaderModule calls vkCreateShaderModule.
func (c *Commands) CreateShaderModule(device Device, createInfo ShaderModuleCreateInfo, shaderModule *ShaderModule) Result {
	s := &c.vkCreateShaderModule
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pShaderModule = shaderModule
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pShaderModule))))
}

// CreateSwapchainKHR calls vkCreateSwapchainKHR.
func (c *Commands) CreateSwapchainKHR(device Device, createInfo SwapchainCreateInfoKHR, swapchain *SwapchainKHR) Result {
	s := &c.vkCreateSwapchainKHR
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pSwapchain = swapchain
	return Result(c.call(s.address, uintptr(device), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pSwapchain))))
}

// CreateWin32SurfaceKHR calls vkCreateWin32SurfaceKHR.
func (c *Commands) CreateWin32SurfaceKHR(instance Instance, createInfo Win32SurfaceCreateInfoKHR, surface *SurfaceKHR) Result {
	s := &c.vkCreateWin32SurfaceKHR
	s.pCreateInfo = createInfo
	s.pCreateInfo.tag()
	s.pSurface = surface
	return Result(c.call(s.address, uintptr(instance), uintptr(unsafe.Pointer(&s.pCreateInfo)), 0, uintptr(unsafe.Pointer(s.pSurface))))
}

// DestroyBuffer calls vkDestroyBuffer.
func (c *Commands) DestroyBuffer(device Device, buffer Buffer) {
	s := &c.vkDestroyBuffer
	c.call(s.address, uintptr(device), uintptr(buffer), 0)
}

// DestroyBufferView calls vkDestroyBufferView.
func (c *Commands) DestroyBufferView(device Device, bufferView BufferView) {
	s := &c.vkDestroyBufferView
	c.call(s.address, uintptr(device), uintptr(bufferView), 0)
}

// DestroyCommandPool calls vkDestroyCommandPool.
func (c *Commands) DestroyCommandPool(device Device, commandPool CommandPool) {
	s := &c.vkDestroyCommandPool
	c.call(s.address, uintptr(device), uintptr(commandPool), 0)
}

// DestroyDebugUtilsMessengerEXT calls vkDestroyDebugUtilsMessengerEXT.
func (c *Commands) DestroyDebugUtilsMessengerEXT(instance Instance, messenger DebugUtilsMessengerEXT) {
	s := &c.vkDestroyDebugUtilsMessengerEXT
	c.call(s.address, uintptr(instance), uintptr(messenger), 0)
}

// DestroyDescriptorSetLayout calls vkDestroyDescriptorSetLayout.
func (c *Commands) DestroyDescriptorSetLayout(device Device, descriptorSetLayout DescriptorSetLayout) {
	s := &c.vkDestroyDescriptorSetLayout
	c.call(s.address, uintptr(device), uintptr(descriptorSetLayout), 0)
}

// DestroyDevice calls vkDestroyDevice.
func (c *Commands) DestroyDevice(device Device) {
	s := &c.vkDestroyDevice
	c.call(s.address, uintptr(device), 0)
}

// DestroyFence calls vkDestroyFence.
func (c *Commands) DestroyFence(device Device, fence Fence) {
	s := &c.vkDestroyFence
	c.call(s.address, uintptr(device), uintptr(fence), 0)
}

// DestroyFramebuffer calls vkDestroyFramebuffer.
func (c *Commands) DestroyFramebuffer(device Device, framebuffer Framebuffer) {
	s := &c.vkDestroyFramebuffer
	c.call(s.address, uintptr(device), uintptr(framebuffer), 0)
}

// DestroyImage calls vkDestroyImage.
func (c *Commands) DestroyImage(device Device, image Image) {
	s := &c.vkDestroyImage
	c.call(s.address, uintptr(device), uintptr(image), 0)
}

// DestroyImageView calls vkDestroyImageView.
func (c *Commands) DestroyImageView(device Device, imageView ImageView) {
	s := &c.vkDestroyImageView
	c.call(s.address, uintptr(device), uintptr(imageView), 0)
}

// DestroyInstance calls vkDestroyInstance.
func (c *Commands) DestroyInstance(instance Instance) {
	s := &c.vkDestroyInstance
	c.call(s.address, uintptr(instance), 0)
}

// DestroyPipeline calls vkDestroyPipeline.
func (c *Commands) DestroyPipeline(device Device, pipeline Pipeline) {
	s := &c.vkDestroyPipeline
	c.call(s.address, uintptr(device), uintptr(pipeline), 0)
}

// DestroyPipelineLayout calls vkDestroyPipelineLayout.
func (c *Commands) DestroyPipelineLayout(device Device, pipelineLayout PipelineLayout) {
	s := &c.vkDestroyPipelineLayout
	c.call(s.address, uintptr(device), uintptr(pipelineLayout), 0)
}

// DestroyQueryPool calls vkDestroyQueryPool.
func (c *Commands) DestroyQueryPool(device Device, queryPool QueryPool) {
	s := &c.vkDestroyQueryPool
	c.call(s.address, uintptr(device), uintptr(queryPool), 0)
}

// DestroyRenderPass calls vkDestroyRenderPass.
func (c *Commands) DestroyRenderPass(device Device, renderPass RenderPass) {
	s := &c.vkDestroyRenderPass
	c.call(s.address, uintptr(device), uintptr(renderPass), 0)
}

// DestroySampler calls vkDestroySampler.
func (c *Commands) DestroySampler(device Device, sampler Sampler) {
	s := &c.vkDestroySampler
	c.call(s.address, uintptr(device), uintptr(sampler), 0)
}

// DestroySemaphore calls vkDestroySemaphore.
func (c *Commands) DestroySemaphore(device Device, semaphore Semaphore) {
	s := &c.vkDestroySemaphore
	c.call(s.address, uintptr(device), uintptr(semaphore), 0)
}

// DestroyShaderModule calls vkDestroyShaderModule.
func (c *Commands) DestroyShaderModule(device Device, shaderModule ShaderModule) {
	s := &c.vkDestroyShaderModule
	c.call(s.address, uintptr(device), uintptr(shaderModule), 0)
}

// DestroySurfaceKHR calls vkDestroySurfaceKHR.
func (c *Commands) DestroySurfaceKHR(instance Instance, surface SurfaceKHR) {
	s := &c.vkDestroySurfaceKHR
	c.call(s.address, uintptr(instance), uintptr(surface), 0)
}

// DestroySwapchainKHR calls vkDestroySwapchainKHR.
func (c *Commands) DestroySwapchainKHR(device Device, swapchain SwapchainKHR) {
	s := &c.vkDestroySwapchainKHR
	c.call(s.address, uintptr(device), uintptr(swapchain), 0)
}

// DeviceWaitIdle calls vkDeviceWaitIdle.
func (c *Commands) DeviceWaitIdle(device Device) Result {
	s := &c.vkDeviceWaitIdle
	return Result(c.call(s.address, uintptr(device)))
}

// EndCommandBuffer calls vkEndCommandBuffer.
func (c *Commands) EndCommandBuffer(commandBuffer CommandBuffer) Result {
	s := &c.vkEndCommandBuffer
	return Result(c.call(s.address, uintptr(commandBuffer)))
}

// EnumerateDeviceExtensionProperties calls vkEnumerateDeviceExtensionProperties.
func (c *Commands) EnumerateDeviceExtensionProperties(physicalDevice PhysicalDevice, layerName *byte, propertyCount *uint32, properties *ExtensionProperties) Result {
	s := &c.vkEnumerateDeviceExtensionProperties
	s.pLayerName = layerName
	s.pPropertyCount = propertyCount
	s.pProperties = properties
	return Result(c.call(s.address, uintptr(physicalDevice), uintptr(unsafe.Pointer(s.pLayerName)), uintptr(unsafe.Pointer(s.pPropertyCount)), uintptr(unsafe.Pointer(s.pProperties))))
}

// EnumerateInstanceExtensionProperties calls vkEnumerateInstanceExtensionProperties.
func (c *Commands) EnumerateInstanceExtensionProperties(layerName *byte, propertyCount *uint32, properties *ExtensionProperties) Result {
	s := &c.vkEnumerateInstanceExtensionProperties
	s.pLayerName = layerName
	s.pPropertyCount = propertyCount
	s.pProperties = properties
	return Result(c.call(s.address, uintptr(unsafe.Pointer(s.pLayerName)), uintptr(unsafe.Pointer(s.pPropertyCount)), uintptr(unsafe.Pointer(s.pProperties))))
}

// EnumeratePhysicalDevices calls vkEnumeratePhysicalDevices.
func (c *Commands) EnumeratePhysicalDevices(instance Instance, physicalDeviceCount *uint32, physicalDevices *PhysicalDevice) Result {
	s := &c.vkEnumeratePhysicalDevices
	s.pPhysicalDeviceCount = physicalDeviceCount
	s.pPhysicalDevices = physicalDevices
	return Result(c.call(s.address, uintptr(instance), uintptr(unsafe.Pointer(s.pPhysicalDeviceCount)), uintptr(unsafe.Pointer(s.pPhysicalDevices))))
}

// FreeMemory calls vkFreeMemory.
func (c *Commands) FreeMemory(device Device, memory DeviceMemory) {
	s := &c.vkFreeMemory
	c.call(s.address, uintptr(device), uintptr(memory), 0)
}

// GetBufferMemoryRequirements calls vkGetBufferMemoryRequirements.
func (c *Commands) GetBufferMemoryRequirements(device Device, buffer Buffer, memoryRequirements *MemoryRequirements) {
	s := &c.vkGetBufferMemoryRequirements
	s.pMemoryRequirements = memoryRequirements
	c.call(s.address, uintptr(device), uintptr(buffer), uintptr(unsafe.Pointer(s.pMemoryRequirements)))
}

// GetDeviceQueue calls vkGetDeviceQueue.
func (c *Commands) GetDeviceQueue(device Device, queueFamilyIndex uint32, queueIndex uint32, queue *Queue) {
	s := &c.vkGetDeviceQueue
	s.pQueue = queue
	c.call(s.address, uintptr(device), uintptr(queueFamilyIndex), uintptr(queueIndex), uintptr(unsafe.Pointer(s.pQueue)))
}

// GetFenceStatus calls vkGetFenceStatus.
func (c *Commands) GetFenceStatus(device Device, fence Fence) Result {
	s := &c.vkGetFenceStatus
	return Result(c.call(s.address, uintptr(device), uintptr(fence)))
}

// GetImageMemoryRequirements calls vkGetImageMemoryRequirements.
func (c *Commands) GetImageMemoryRequirements(device Device, image Image, memoryRequirements *MemoryRequirements) {
	s := &c.vkGetImageMemoryRequirements
	s.pMemoryRequirements = memoryRequirements
	c.call(s.address, uintptr(device), uintptr(image), uintptr(unsafe.Pointer(s.pMemoryRequirements)))
}

// GetPhysicalDeviceFeatures2 calls vkGetPhysicalDeviceFeatures2.
func (c *Commands) GetPhysicalDeviceFeatures2(physicalDevice PhysicalDevice, features *PhysicalDeviceFeatures2) {
	s := &c.vkGetPhysicalDeviceFeatures2
	s.pFeatures = features
	s.pFeatures.tag()
	c.call(s.address, uintptr(physicalDevice), uintptr(unsafe.Pointer(s.pFeatures)))
}

// GetPhysicalDeviceImageFormatProperties calls vkGetPhysicalDeviceImageFormatProperties.
func (c *Commands) GetPhysicalDeviceImageFormatProperties(physicalDevice PhysicalDevice, format Format, typeValue ImageType, tiling ImageTiling, usage ImageUsageFlags, flags ImageCreateFlags, imageFormatProperties *ImageFormatProperties) Result {
	s := &c.vkGetPhysicalDeviceImageFormatProperties
	s.pImageFormatProperties = imageFormatProperties
	return Result(c.call(s.address, uintptr(physicalDevice), uintptr(format), uintptr(typeValue), uintptr(tiling), uintptr(usage), uintptr(flags), uintptr(unsafe.Pointer(s.pImageFormatProperties))))
}

// GetPhysicalDeviceMemoryProperties calls vkGetPhysicalDeviceMemoryProperties.
func (c *Commands) GetPhysicalDeviceMemoryProperties(physicalDevice PhysicalDevice, memoryProperties *PhysicalDeviceMemoryProperties) {
	s := &c.vkGetPhysicalDeviceMemoryProperties
	s.pMemoryProperties = memoryProperties
	c.call(s.address, uintptr(physicalDevice), uintptr(unsafe.Pointer(s.pMemoryProperties)))
}

// GetPhysicalDeviceProperties calls vkGetPhysicalDeviceProperties.
func (c *Commands) GetPhysicalDeviceProperties(physicalDevice PhysicalDevice, properties *PhysicalDeviceProperties) {
	s := &c.vkGetPhysicalDeviceProperties
	s.pProperties = properties
	c.call(s.address, uintptr(physicalDevice), uintptr(unsafe.Pointer(s.pProperties)))
}

// GetPhysicalDeviceProperties2 calls vkGetPhysicalDeviceProperties2.
func (c *Commands) GetPhysicalDeviceProperties2(physicalDevice PhysicalDevice, properties *PhysicalDeviceProperties2) {
	s := &c.vkGetPhysicalDeviceProperties2
	s.pProperties = properties
	s.pProperties.tag()
	c.call(s.address, uintptr(physicalDevice), uintptr(unsafe.Pointer(s.pProperties)))
}

// GetPhysicalDeviceQueueFamilyProperties calls vkGetPhysicalDeviceQueueFamilyProperties.
func (c *Commands) GetPhysicalDeviceQueueFamilyProperties(physicalDevice PhysicalDevice, queueFamilyPropertyCount *uint32, queueFamilyProperties *QueueFamilyProperties) {
	s := &c.vkGetPhysicalDeviceQueueFamilyProperties
	s.pQueueFamilyPropertyCount = queueFamilyPropertyCount
	s.pQueueFamilyProperties = queueFamilyProperties
	c.call(s.address, uintptr(physicalDevice), uintptr(unsafe.Pointer(s.pQueueFamilyPropertyCount)), uintptr(unsafe.Pointer(s.pQueueFamilyProperties)))
}

// GetPhysicalDeviceSurfaceCapabilitiesKHR calls vkGetPhysicalDeviceSurfaceCapabilitiesKHR.
func (c *Commands) GetPhysicalDeviceSurfaceCapabilitiesKHR(physicalDevice PhysicalDevice, surface SurfaceKHR, surfaceCapabilities *SurfaceCapabilitiesKHR) Result {
	s := &c.vkGetPhysicalDeviceSurfaceCapabilitiesKHR
	s.pSurfaceCapabilities = surfaceCapabilities
	return Result(c.call(s.address, uintptr(physicalDevice), uintptr(surface), uintptr(unsafe.Pointer(s.pSurfaceCapabilities))))
}

// GetPhysicalDeviceSurfaceFormatsKHR calls vkGetPhysicalDeviceSurfaceFormatsKHR.
func (c *Commands) GetPhysicalDeviceSurfaceFormatsKHR(physicalDevice PhysicalDevice, surface SurfaceKHR, surfaceFormatCount *uint32, surfaceFormats *SurfaceFormatKHR) Result {
	s := &c.vkGetPhysicalDeviceSurfaceFormatsKHR
	s.pSurfaceFormatCount = surfaceFormatCount
	s.pSurfaceFormats = surfaceFormats
	return Result(c.call(s.address, uintptr(physicalDevice), uintptr(surface), uintptr(unsafe.Pointer(s.pSurfaceFormatCount)), uintptr(unsafe.Pointer(s.pSurfaceFormats))))
}

// GetPhysicalDeviceSurfacePresentModesKHR calls vkGetPhysicalDeviceSurfacePresentModesKHR.
func (c *Commands) GetPhysicalDeviceSurfacePresentModesKHR(physicalDevice PhysicalDevice, surface SurfaceKHR, presentModeCount *uint32, presentModes *PresentModeKHR) Result {
	s := &c.vkGetPhysicalDeviceSurfacePresentModesKHR
	s.pPresentModeCount = presentModeCount
	s.pPresentModes = presentModes
	return Result(c.call(s.address, uintptr(physicalDevice), uintptr(surface), uintptr(unsafe.Pointer(s.pPresentModeCount)), uintptr(unsafe.Pointer(s.pPresentModes))))
}

// GetPhysicalDeviceSurfaceSupportKHR calls vkGetPhysicalDeviceSurfaceSupportKHR.
func (c *Commands) GetPhysicalDeviceSurfaceSupportKHR(physicalDevice PhysicalDevice, queueFamilyIndex uint32, surface SurfaceKHR, supported *Bool) Result {
	s := &c.vkGetPhysicalDeviceSurfaceSupportKHR
	s.pSupported = supported
	return Result(c.call(s.address, uintptr(physicalDevice), uintptr(queueFamilyIndex), uintptr(surface), uintptr(unsafe.Pointer(s.pSupported))))
}

// GetQueryPoolResults calls vkGetQueryPoolResults.
func (c *Commands) GetQueryPoolResults(device Device, queryPool QueryPool, firstQuery uint32, queryCount uint32, dataSize int, data unsafe.Pointer, stride int, flags QueryResultFlags) Result {
	s := &c.vkGetQueryPoolResults
	s.pData = data
	return Result(c.call(s.address, uintptr(device), uintptr(queryPool), uintptr(firstQuery), uintptr(queryCount), uintptr(dataSize), uintptr(unsafe.Pointer(s.pData)), uintptr(stride), uintptr(flags)))
}

// GetSwapchainImagesKHR calls vkGetSwapchainImagesKHR.
func (c *Commands) GetSwapchainImagesKHR(device Device, swapchain SwapchainKHR, swapchainImageCount *uint32, swapchainImages *Image) Result {
	s := &c.vkGetSwapchainImagesKHR
	s.pSwapchainImageCount = swapchainImageCount
	s.pSwapchainImages = swapchainImages
	return Result(c.call(s.address, uintptr(device), uintptr(swapchain), uintptr(unsafe.Pointer(s.pSwapchainImageCount)), uintptr(unsafe.Pointer(s.pSwapchainImages))))
}

// MapMemory calls vkMapMemory.
func (c *Commands) MapMemory(device Device, memory DeviceMemory, offset int, size int, flags MemoryMapFlags, data *unsafe.Pointer) Result {
	s := &c.vkMapMemory
	s.ppData = data
	return Result(c.call(s.address, uintptr(device), uintptr(memory), uintptr(offset), uintptr(size), uintptr(flags), uintptr(unsafe.Pointer(s.ppData))))
}

// QueuePresentKHR calls vkQueuePresentKHR.
func (c *Commands) QueuePresentKHR(queue Queue, presentInfo PresentInfoKHR) Result {
	s := &c.vkQueuePresentKHR
	s.pPresentInfo = presentInfo
	s.pPresentInfo.tag()
	return Result(c.call(s.address, uintptr(queue), uintptr(unsafe.Pointer(&s.pPresentInfo))))
}

// QueueSubmit calls vkQueueSubmit.
func (c *Commands) QueueSubmit(queue Queue, submits []SubmitInfo, fence Fence) Result {
	s := &c.vkQueueSubmit
	s.pSubmits = append(s.pSubmits[:0], submits...)
	for i := range s.pSubmits {
		s.pSubmits[i].tag()
	}
	return Result(c.call(s.address, uintptr(queue), uintptr(len(s.pSubmits)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pSubmits))), uintptr(fence)))
}

// QueueWaitIdle calls vkQueueWaitIdle.
func (c *Commands) QueueWaitIdle(queue Queue) Result {
	s := &c.vkQueueWaitIdle
	return Result(c.call(s.address, uintptr(queue)))
}

// ResetCommandPool calls vkResetCommandPool.
func (c *Commands) ResetCommandPool(device Device, commandPool CommandPool, flags CommandPoolResetFlags) Result {
	s := &c.vkResetCommandPool
	return Result(c.call(s.address, uintptr(device), uintptr(commandPool), uintptr(flags)))
}

// ResetFences calls vkResetFences.
func (c *Commands) ResetFences(device Device, fences []Fence) Result {
	s := &c.vkResetFences
	s.pFences = append(s.pFences[:0], fences...)
	return Result(c.call(s.address, uintptr(device), uintptr(len(s.pFences)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pFences)))))
}

// WaitForFences calls vkWaitForFences.
func (c *Commands) WaitForFences(device Device, fences []Fence, waitAll Bool, timeout uint64) Result {
	s := &c.vkWaitForFences
	s.pFences = append(s.pFences[:0], fences...)
	return Result(c.call(s.address, uintptr(device), uintptr(len(s.pFences)), uintptr(unsafe.Pointer(unsafe.SliceData(s.pFences))), uintptr(waitAll), uintptr(timeout)))
}
