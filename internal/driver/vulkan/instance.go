package vulkan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
	"github.com/madang-engine/madang/internal/platform"
)

const (
	apiVersion      = 1<<22 | 1<<12 // 1.1
	validationLayer = "VK_LAYER_KHRONOS_validation"
)

// instance is what exists before a GPU is chosen. Each device has its own.
type instance struct {
	vk        *vk.Commands
	root      vk.Instance
	surface   vk.SurfaceKHR
	messenger vk.DebugUtilsMessengerEXT
	report    *func(string) // that the messenger reports to
}

// These are guarded by loader.
var (
	// firstInstance is never destroyed, so the drivers stay loaded. NVIDIA's takes static thread-local
	// storage that glibc does not always get back on unloading, until no instance can be made.
	firstInstance vk.Instance
	// reports keeps alive what messengers point to, also for a device that is dropped without Close.
	reports = map[*func(string)]struct{}{}
)

func (in *instance) openInstance(options driver.Options) (err error) {
	if in.vk, err = vk.Load(); err != nil {
		return noDriver(err)
	}
	info := vk.InstanceCreateInfo{
		ApplicationInfo: &vk.ApplicationInfo{EngineName: vk.CString("Madang"), ApiVersion: apiVersion},
	}
	extensions := surfaceExtensions(options.Surface)
	offered := extensionNames(func(count *uint32, items *vk.ExtensionProperties) vk.Result {
		return in.vk.EnumerateInstanceExtensionProperties(nil, count, items)
	})
	if slices.Contains(offered, vk.KHRPortabilityEnumerationExtensionName) { // without it the loader hides MoltenVK
		extensions = append(extensions, vk.KHRPortabilityEnumerationExtensionName)
		info.Flags = vk.InstanceCreateEnumeratePortabilityBitKHR
	}
	if options.Debug != nil {
		extensions = append(extensions, vk.EXTDebugUtilsExtensionName, vk.EXTValidationFeaturesExtensionName)
		info.EnabledLayerCount, info.EnabledLayerNames = 1, vk.CStrings([]string{validationLayer})
		info.Next = (&vk.ValidationFeaturesEXT{
			EnabledValidationFeatureCount: 1,
			EnabledValidationFeatures:     new(vk.ValidationFeatureEnableSynchronizationValidationEXT),
		}).Link()
	}
	extensions = slices.Compact(slices.Sorted(slices.Values(extensions)))
	info.EnabledExtensionCount, info.EnabledExtensionNames = uint32(len(extensions)), vk.CStrings(extensions)

	var root vk.Instance
	switch result := in.vk.CreateInstance(info, &root); result {
	case vk.Success:
	case vk.ErrorLayerNotPresent:
		return errors.New("vulkan: debugging needs " + validationLayer +
			"; install vulkan-validationlayers on Debian and Ubuntu, or the Vulkan SDK elsewhere")
	default:
		return noDriver(check(result, "creating an instance"))
	}
	in.root, firstInstance = root, cmp.Or(firstInstance, root)
	in.vk.LoadInstance(root)
	if options.Debug != nil {
		if err := in.listen(options.Debug); err != nil {
			return err
		}
	}
	return in.createSurface(options.Surface)
}

func (in *instance) closeInstance() {
	if in.surface != 0 {
		in.vk.DestroySurfaceKHR(in.root, in.surface)
	}
	if in.messenger != 0 {
		in.vk.DestroyDebugUtilsMessengerEXT(in.root, in.messenger)
	}
	if in.root != 0 && in.root != firstInstance {
		in.vk.DestroyInstance(in.root)
	}
	in.root, in.surface, in.messenger = 0, 0, 0
	delete(reports, in.report)
}

func extensionNames(query func(*uint32, *vk.ExtensionProperties) vk.Result) (names []string) {
	for _, e := range enumerate(query) {
		names = append(names, vk.GoString(&e.ExtensionName[0]))
	}
	return names
}

func surfaceExtensions(surface *platform.Surface) []string {
	switch {
	case surface == nil:
		return nil
	case surface.HWND != 0:
		return []string{vk.KHRSurfaceExtensionName, vk.KHRWin32SurfaceExtensionName}
	}
	return slices.Clone(surface.VulkanExtensions)
}

func (in *instance) createSurface(surface *platform.Surface) error {
	switch {
	case surface == nil:
		return nil
	case surface.HWND != 0:
		info := vk.Win32SurfaceCreateInfoKHR{Hinstance: surface.HInstance, Hwnd: surface.HWND}
		return check(in.vk.CreateWin32SurfaceKHR(in.root, info, &in.surface), "creating the window's surface")
	}
	handle, err := surface.CreateVulkan(uintptr(in.root))
	if err != nil {
		return fmt.Errorf("vulkan: creating the window's surface: %w", err)
	}
	in.surface = vk.SurfaceKHR(handle)
	return nil
}

// listen sends the validation layer's warnings and errors to report.
func (in *instance) listen(report func(string)) error {
	in.report = &report
	reports[in.report] = struct{}{}
	return check(in.vk.CreateDebugUtilsMessengerEXT(in.root, vk.DebugUtilsMessengerCreateInfoEXT{
		MessageSeverity: vk.DebugUtilsMessageSeverityWarningBitEXT | vk.DebugUtilsMessageSeverityErrorBitEXT,
		MessageType:     vk.DebugUtilsMessageTypeValidationBitEXT,
		UserCallback:    messageCallback(),
		UserData:        unsafe.Pointer(in.report),
	}, &in.messenger), "listening to the validation layer")
}

// messageCallback is made once, because a process has few callbacks and never gets one back.
var messageCallback = sync.OnceValue(func() uintptr {
	return purego.NewCallback(func(_, _ uintptr, data *vk.DebugUtilsMessengerCallbackDataEXT, report *func(string)) uintptr {
		// A pixel shader may write a colour in a pass that has only depth, here as in Direct3D.
		if !strings.HasSuffix(vk.GoString(data.MessageIdName), "OutputNotConsumed") {
			(*report)(vk.GoString(data.Message))
		}
		return 0
	})
})
