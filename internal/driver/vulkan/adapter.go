package vulkan

import (
	"errors"
	"fmt"
	"slices"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

// adapter is a physical device, and what the back end will use of it.
type adapter struct {
	handle     vk.PhysicalDevice
	info       driver.Info
	unfit      error // what it lacks
	rank       int   // higher is likelier to be fast
	limits     vk.PhysicalDeviceLimits
	features   vk.PhysicalDeviceFeatures
	extensions []string
	family     uint32 // of the one queue

	timestampBits uint32
	maxBindings   int
	maxStepRate   int
	portability   *vk.PhysicalDevicePortabilitySubsetFeaturesKHR // MoltenVK's; nil elsewhere
}

// adapters lists the physical devices, those likeliest to be fast first.
func (in *instance) adapters() (all []*adapter) {
	for _, handle := range enumerate(func(count *uint32, items *vk.PhysicalDevice) vk.Result {
		return in.vk.EnumeratePhysicalDevices(in.root, count, items)
	}) {
		a := &adapter{handle: handle}
		a.unfit = in.examine(a)
		all = append(all, a)
	}
	slices.SortStableFunc(all, func(a, b *adapter) int { return b.rank - a.rank })
	return all
}

// examine fills a in, or says what it lacks.
func (in *instance) examine(a *adapter) error {
	var p vk.PhysicalDeviceProperties
	in.vk.GetPhysicalDeviceProperties(a.handle, &p)
	a.limits = p.Limits
	a.rank = slices.Index([]vk.PhysicalDeviceType{
		vk.PhysicalDeviceTypeCpu, vk.PhysicalDeviceTypeOther, vk.PhysicalDeviceTypeVirtualGpu,
		vk.PhysicalDeviceTypeIntegratedGpu, vk.PhysicalDeviceTypeDiscreteGpu,
	}, p.DeviceType)
	a.info = driver.Info{
		Backend:      "vulkan",
		Bytecode:     driver.SPIRV,
		Name:         vk.GoString(&p.DeviceName[0]),
		Version:      fmt.Sprintf("%d.%d.%d, driver %#x", p.ApiVersion>>22, p.ApiVersion>>12&0x3FF, p.ApiVersion&0xFFF, p.DriverVersion),
		Software:     p.DeviceType == vk.PhysicalDeviceTypeCpu,
		Validated:    in.messenger != 0,
		SubpixelBits: int(p.Limits.SubPixelPrecisionBits),
		MaxBuffer:    int(min(p.Limits.MaxStorageBufferRange, 1<<31-1)) &^ 15,
		MaxElements:  int(min(p.Limits.MaxTexelBufferElements, driver.MaxElements)),
	}
	if p.ApiVersion < apiVersion {
		return errors.New("lacks Vulkan 1.1")
	}
	if err := in.chooseExtensions(a); err != nil {
		return err
	}
	if err := in.chooseFeatures(a); err != nil {
		return err
	}
	return in.chooseQueue(a)
}

func (in *instance) chooseExtensions(a *adapter) error {
	offered := extensionNames(func(count *uint32, items *vk.ExtensionProperties) vk.Result {
		return in.vk.EnumerateDeviceExtensionProperties(a.handle, nil, count, items)
	})
	a.extensions = []string{vk.KHRPushDescriptorExtensionName}
	if in.surface != 0 {
		a.extensions = append(a.extensions, vk.KHRSwapchainExtensionName)
	}
	for _, name := range a.extensions {
		if !slices.Contains(offered, name) {
			return errors.New("lacks " + name)
		}
	}

	var push vk.PhysicalDevicePushDescriptorPropertiesKHR
	var divisor vk.PhysicalDeviceVertexAttributeDivisorPropertiesEXT
	if slices.Contains(offered, vk.EXTVertexAttributeDivisorExtensionName) {
		a.extensions = append(a.extensions, vk.EXTVertexAttributeDivisorExtensionName)
		push.Next = divisor.Link()
	}
	in.vk.GetPhysicalDeviceProperties2(a.handle, &vk.PhysicalDeviceProperties2{Next: push.Link()})
	a.maxBindings, a.maxStepRate = int(push.MaxPushDescriptors), max(1, int(divisor.MaxVertexAttribDivisor))

	if slices.Contains(offered, vk.KHRPortabilitySubsetExtensionName) {
		a.extensions = append(a.extensions, vk.KHRPortabilitySubsetExtensionName)
		a.portability = &vk.PhysicalDevicePortabilitySubsetFeaturesKHR{}
		in.vk.GetPhysicalDeviceFeatures2(a.handle, &vk.PhysicalDeviceFeatures2{Next: a.portability.Link()})
	}
	return nil
}

// chooseFeatures takes those that shader model 5.0 and the driver's states can call for.
func (in *instance) chooseFeatures(a *adapter) error {
	var all vk.PhysicalDeviceFeatures2
	in.vk.GetPhysicalDeviceFeatures2(a.handle, &all)
	f := &all.Features
	if f.DrawIndirectFirstInstance == 0 {
		return errors.New("lacks drawIndirectFirstInstance")
	}
	a.features = vk.PhysicalDeviceFeatures{
		// As in Direct3D, a shader that strays outside a buffer must not bring the device down.
		RobustBufferAccess:                   f.RobustBufferAccess,
		FullDrawIndexUint32:                  f.FullDrawIndexUint32,
		MultiDrawIndirect:                    f.MultiDrawIndirect,
		DrawIndirectFirstInstance:            f.DrawIndirectFirstInstance,
		IndependentBlend:                     f.IndependentBlend,
		DepthClamp:                           f.DepthClamp,
		FillModeNonSolid:                     f.FillModeNonSolid,
		SamplerAnisotropy:                    f.SamplerAnisotropy,
		GeometryShader:                       f.GeometryShader, // for SV_PrimitiveID
		ShaderClipDistance:                   f.ShaderClipDistance,
		ShaderCullDistance:                   f.ShaderCullDistance,
		ShaderImageGatherExtended:            f.ShaderImageGatherExtended,
		ShaderStorageImageExtendedFormats:    f.ShaderStorageImageExtendedFormats,
		ShaderStorageImageReadWithoutFormat:  f.ShaderStorageImageReadWithoutFormat,
		ShaderStorageImageWriteWithoutFormat: f.ShaderStorageImageWriteWithoutFormat,
	}
	if a.info.Software {
		// Mesa's filter visits every texel in a pixel's footprint, without limit: one sliver of a
		// triangle can take it minutes.
		a.features.SamplerAnisotropy = 0
	}
	return nil
}

func (in *instance) chooseQueue(a *adapter) error {
	const needed = vk.QueueGraphicsBit | vk.QueueComputeBit
	for i, family := range enumerate(func(count *uint32, items *vk.QueueFamilyProperties) vk.Result {
		in.vk.GetPhysicalDeviceQueueFamilyProperties(a.handle, count, items)
		return vk.Success
	}) {
		presents := vk.BoolOf(in.surface == 0)
		if in.surface != 0 {
			in.vk.GetPhysicalDeviceSurfaceSupportKHR(a.handle, uint32(i), in.surface, &presents)
		}
		if family.QueueFlags&needed == needed && presents != 0 {
			a.family, a.timestampBits = uint32(i), family.TimestampValidBits
			return nil
		}
	}
	return errors.New("has no queue that draws, computes and reaches the window")
}

func (in *instance) createDevice(a *adapter) (vk.Device, error) {
	info := vk.DeviceCreateInfo{
		QueueCreateInfoCount:  1,
		QueueCreateInfos:      &vk.DeviceQueueCreateInfo{QueueFamilyIndex: a.family, QueueCount: 1, QueuePriorities: new(float32(1))},
		EnabledExtensionCount: uint32(len(a.extensions)),
		EnabledExtensionNames: vk.CStrings(a.extensions),
		EnabledFeatures:       &a.features,
	}
	if a.portability != nil {
		info.Next = a.portability.Link()
	}
	if a.maxStepRate > 1 {
		info.Next = (&vk.PhysicalDeviceVertexAttributeDivisorFeaturesEXT{Next: info.Next, VertexAttributeInstanceRateDivisor: 1}).Link()
	}
	var handle vk.Device
	if err := check(in.vk.CreateDevice(a.handle, info, &handle), "creating the device"); err != nil {
		return 0, err
	}
	in.vk.LoadDevice(in.root, handle)
	return handle, nil
}
