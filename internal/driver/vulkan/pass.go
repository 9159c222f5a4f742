package vulkan

import (
	"math"
	"slices"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

// A target's attachments are its colour textures and then its depth.
const (
	depthAttachment = driver.MaxColorTargets
	attachments     = depthAttachment + 1
)

func attachmentLayout(i int) vk.ImageLayout {
	if i == depthAttachment {
		return vk.ImageLayoutDepthStencilAttachmentOptimal
	}
	return vk.ImageLayoutColorAttachmentOptimal
}

// pass turns the current target into render passes. One begins with the first draw, which lets it
// do the clearing, and lasts until a command that cannot go inside it; the next draw resumes.
type pass struct {
	key      passKey
	textures [attachments]*texture
	views    [attachments]vk.ImageView
	extent   vk.Extent2D
	clearTo  [attachments]vk.ClearValue // for the attachments that there are
	open     bool

	renderPasses map[passKey]vk.RenderPass
	framebuffers map[[attachments]vk.ImageView]vk.Framebuffer
}

// targetFormats is what a pipeline needs to know of a target.
type targetFormats [attachments]driver.Format

type passKey struct {
	formats targetFormats
	clear   [attachments]bool // yet to be done
}

func (k *passKey) clears() bool { return k.clear != [attachments]bool{} }

// colors counts the colour attachments up to the last that there is.
func (f targetFormats) colors() int {
	n := driver.MaxColorTargets
	for n > 0 && f[n-1] == driver.NoFormat {
		n--
	}
	return n
}

func (p *pass) drawsOn(t *texture) bool { return slices.Contains(p.textures[:], t) }

func (d *device) SetTarget(target *driver.Target) {
	p := &d.pass
	var key passKey
	var textures [attachments]*texture
	var views [attachments]vk.ImageView
	var extent vk.Extent2D
	var clearTo [attachments]vk.ClearValue
	count := 0
	attach := func(i int, to *driver.ColorTarget) {
		if t, ok := to.Resource.(*texture); ok && d.err == nil {
			key.formats[i], key.clear[i] = t.Format, to.Clear
			textures[i], views[i] = t, t.targetView(to.Region)
			size := t.extent(to.Mip)
			extent = vk.Extent2D{Width: size.Width, Height: size.Height}
			clearTo[count] = clearValue(t.Format, to.ClearTo)
			count++
		}
	}
	for i := range target.Colors {
		attach(i, &target.Colors[i])
	}
	attach(depthAttachment, &driver.ColorTarget{Region: target.Depth, Clear: target.ClearDepth, ClearTo: [4]float32{1}})
	if views == p.views && !key.clears() {
		return // the pass goes on
	}
	d.finishPass()
	p.key, p.textures, p.views, p.extent, p.clearTo = key, textures, views, extent, clearTo
}

// clearValue fills in a union, which is read as the format's own type.
func clearValue(format driver.Format, to [4]float32) vk.ClearValue {
	if isInteger(format) {
		for i, value := range to {
			to[i] = math.Float32frombits(uint32(int64(value)))
		}
	}
	return to
}

// beginPass says whether there is a render pass to draw in.
func (d *device) beginPass() bool {
	p := &d.pass
	if d.err != nil || p.open || p.textures == [attachments]*texture{} {
		return d.err == nil && p.open
	}
	renderPass := d.renderPass(p.key)
	framebuffer := d.framebuffer(renderPass)
	if d.err != nil {
		return false
	}
	for i, t := range p.textures {
		if t != nil {
			d.useTexture(t, attachmentLayout(i), everything)
		}
	}
	d.syncPass()
	d.vk.CmdBeginRenderPass(d.commands, vk.RenderPassBeginInfo{
		RenderPass: renderPass, Framebuffer: framebuffer, RenderArea: vk.Rect2D{Extent: p.extent},
		ClearValueCount: uint32(len(p.clearTo)), ClearValues: &p.clearTo[0],
	}, vk.SubpassContentsInline)
	p.open, p.key.clear = true, [attachments]bool{}
	return true
}

// leavePass makes way for a command that cannot go inside a render pass, and says whether it may
// be recorded. A clear waits for the first draw, unless the command touches the target.
func (d *device) leavePass(touched ...driver.Resource) bool {
	p := &d.pass
	if p.key.clears() && slices.ContainsFunc(touched, func(r driver.Resource) bool {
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
	if d.pass.key.clears() {
		d.beginPass()
	}
	d.leavePass()
}

func (d *device) renderPass(key passKey) vk.RenderPass {
	if renderPass, ok := d.pass.renderPasses[key]; ok {
		return renderPass
	}
	var described []vk.AttachmentDescription
	var references [attachments]vk.AttachmentReference
	subpass := vk.SubpassDescription{
		PipelineBindPoint:    vk.PipelineBindPointGraphics,
		ColorAttachmentCount: uint32(key.formats.colors()), ColorAttachments: &references[0],
	}
	for i, format := range key.formats {
		if format == driver.NoFormat {
			references[i].Attachment = vk.AttachmentUnused
			continue
		}
		layout := attachmentLayout(i)
		references[i] = vk.AttachmentReference{Attachment: uint32(len(described)), Layout: layout}
		if i == depthAttachment {
			subpass.DepthStencilAttachment = &references[i]
		}
		load := vk.AttachmentLoadOpLoad
		if key.clear[i] {
			load = vk.AttachmentLoadOpClear
		}
		described = append(described, vk.AttachmentDescription{
			Format: formats[format], Samples: vk.SampleCount1Bit,
			LoadOp: load, StoreOp: vk.AttachmentStoreOpStore,
			StencilLoadOp: vk.AttachmentLoadOpDontCare, StencilStoreOp: vk.AttachmentStoreOpDontCare,
			InitialLayout: layout, FinalLayout: layout,
		})
	}
	var renderPass vk.RenderPass
	if err := check(d.vk.CreateRenderPass(d.handle, vk.RenderPassCreateInfo{
		AttachmentCount: uint32(len(described)), Attachments: &described[0],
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
