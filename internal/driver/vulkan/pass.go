package vulkan

import (
	"slices"
	"unsafe"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

// The attachments of a target, as indices.
const (
	colorAttachment = iota
	depthAttachment
)

var attachmentLayouts = [2]vk.ImageLayout{vk.ImageLayoutColorAttachmentOptimal, vk.ImageLayoutDepthStencilAttachmentOptimal}

// pass turns the current target into render passes. One begins with the first draw, which lets it
// do the clearing, and lasts until a command that cannot go inside it; the next draw resumes.
type pass struct {
	key      passKey
	textures [2]*texture
	views    [2]vk.ImageView
	extent   vk.Extent2D
	clearTo  [2]vk.ClearValue // for the attachments that there are
	open     bool

	renderPasses map[passKey]vk.RenderPass
	framebuffers map[[2]vk.ImageView]vk.Framebuffer
}

// targetFormats is what a pipeline needs to know of a target.
type targetFormats [2]driver.Format

type passKey struct {
	formats targetFormats
	clear   [2]bool // yet to be done
}

func (p *pass) drawsOn(t *texture) bool { return t == p.textures[0] || t == p.textures[1] }

func (d *device) SetTarget(target *driver.Target) {
	p := &d.pass
	var key passKey
	var textures [2]*texture
	var views [2]vk.ImageView
	var extent vk.Extent2D
	for i, region := range [2]driver.Region{target.Color, target.Depth} {
		if t, ok := region.Resource.(*texture); ok && d.err == nil {
			key.formats[i], key.clear[i] = t.Format, [2]bool{target.ClearColor, target.ClearDepth}[i]
			textures[i], views[i] = t, t.targetView(region)
			size := t.extent(region.Mip)
			extent = vk.Extent2D{Width: size.Width, Height: size.Height}
		}
	}
	if views == p.views && key.clear == [2]bool{} {
		return // the pass goes on
	}
	d.finishPass()
	p.key, p.textures, p.views, p.extent = key, textures, views, extent
	p.clearTo = [2]vk.ClearValue{target.ClearTo, {1}}
	if textures[colorAttachment] == nil {
		p.clearTo[0] = p.clearTo[1]
	} else if isInteger(key.formats[colorAttachment]) {
		for i, value := range target.ClearTo { // the value is a union, read as the format's own type
			*(*uint32)(unsafe.Pointer(&p.clearTo[0][i])) = uint32(int64(value))
		}
	}
}

// beginPass says whether there is a render pass to draw in.
func (d *device) beginPass() bool {
	p := &d.pass
	if d.err != nil || p.open || p.textures == [2]*texture{} {
		return d.err == nil && p.open
	}
	renderPass := d.renderPass(p.key)
	framebuffer := d.framebuffer(renderPass)
	if d.err != nil {
		return false
	}
	for i, t := range p.textures {
		if t != nil {
			d.useTexture(t, attachmentLayouts[i], everything)
		}
	}
	d.syncPass()
	area := vk.Rect2D{Extent: p.extent}
	d.vk.CmdBeginRenderPass(d.commands, vk.RenderPassBeginInfo{
		RenderPass: renderPass, Framebuffer: framebuffer, RenderArea: area,
		ClearValueCount: uint32(len(p.clearTo)), ClearValues: &p.clearTo[0],
	}, vk.SubpassContentsInline)
	d.vk.CmdSetScissor(d.commands, 0, []vk.Rect2D{area})
	p.open, p.key.clear = true, [2]bool{}
	return true
}

// leavePass makes way for a command that cannot go inside a render pass, and says whether it may
// be recorded. A clear waits for the first draw, unless the command touches the target.
func (d *device) leavePass(touched ...driver.Resource) bool {
	p := &d.pass
	if p.key.clear != [2]bool{} && slices.ContainsFunc(touched, func(r driver.Resource) bool {
		t, ok := r.(*texture)
		return ok && p.drawsOn(t)
	}) {
		d.beginPass()
	}
	if p.open && d.err == nil {
		d.vk.CmdEndRenderPass(d.commands)
	}
	p.open = false
	return d.err == nil
}

// finishPass records all that the target is owed.
func (d *device) finishPass() {
	if d.pass.key.clear != [2]bool{} {
		d.beginPass()
	}
	d.leavePass()
}

func (d *device) renderPass(key passKey) vk.RenderPass {
	if renderPass, ok := d.pass.renderPasses[key]; ok {
		return renderPass
	}
	var attachments []vk.AttachmentDescription
	subpass := vk.SubpassDescription{PipelineBindPoint: vk.PipelineBindPointGraphics}
	for i, format := range key.formats {
		if format == driver.NoFormat {
			continue
		}
		layout := attachmentLayouts[i]
		reference := &vk.AttachmentReference{Attachment: uint32(len(attachments)), Layout: layout}
		if i == colorAttachment {
			subpass.ColorAttachmentCount, subpass.ColorAttachments = 1, reference
		} else {
			subpass.DepthStencilAttachment = reference
		}
		load := vk.AttachmentLoadOpLoad
		if key.clear[i] {
			load = vk.AttachmentLoadOpClear
		}
		attachments = append(attachments, vk.AttachmentDescription{
			Format: formats[format], Samples: vk.SampleCount1Bit,
			LoadOp: load, StoreOp: vk.AttachmentStoreOpStore,
			StencilLoadOp: vk.AttachmentLoadOpDontCare, StencilStoreOp: vk.AttachmentStoreOpDontCare,
			InitialLayout: layout, FinalLayout: layout,
		})
	}
	var renderPass vk.RenderPass
	if err := check(d.vk.CreateRenderPass(d.handle, vk.RenderPassCreateInfo{
		AttachmentCount: uint32(len(attachments)), Attachments: &attachments[0],
		SubpassCount: 1, Subpasses: &subpass,
	}, &renderPass), "creating a render pass"); err != nil {
		d.fail(err)
		return 0
	}
	d.pass.renderPasses[key] = renderPass
	return renderPass
}

// framebuffer returns the current target's. It suits every render pass of the same formats.
func (d *device) framebuffer(renderPass vk.RenderPass) vk.Framebuffer {
	p := &d.pass
	if framebuffer, ok := p.framebuffers[p.views]; ok || d.err != nil {
		return framebuffer
	}
	views := slices.DeleteFunc(slices.Clone(p.views[:]), func(v vk.ImageView) bool { return v == 0 })
	var framebuffer vk.Framebuffer
	if d.fail(check(d.vk.CreateFramebuffer(d.handle, vk.FramebufferCreateInfo{
		RenderPass: renderPass, AttachmentCount: uint32(len(views)), Attachments: &views[0],
		Width: p.extent.Width, Height: p.extent.Height, Layers: 1,
	}, &framebuffer), "creating a framebuffer")) {
		return 0
	}
	p.framebuffers[p.views] = framebuffer
	return framebuffer
}

// destroyFramebuffers destroys those that a view is part of.
func (d *device) destroyFramebuffers(view vk.ImageView) {
	for views, framebuffer := range d.pass.framebuffers {
		if slices.Contains(views[:], view) {
			d.vk.DestroyFramebuffer(d.handle, framebuffer)
			delete(d.pass.framebuffers, views)
		}
	}
}
