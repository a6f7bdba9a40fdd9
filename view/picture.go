package view

import (
	"bytes"
	"encoding/json"
	"maps"
	"time"

	"github.com/carom-physics/carom/view/internal/wire"
)

// The sections that are sent only when they change.
const (
	stillShapes = iota
	stillPoses
	movingShapes
	movingPoses
	sectionCount
)

// A picture is a world as it was last shown, in the form that pages get.
type picture struct {
	world  any // kept only to tell it from the next
	worlds int
	frame  int

	survey   wire.Survey
	gravity  wire.Vec // the world's first that was not zero, so that a game may turn it and not the picture
	samples  samples
	sections [sectionCount]section
	meshes   map[any]*mesh // by geometry, which never changes
	lastMesh uint32
	blasts   blasts
	swells   []wire.Swell
	waves    waveClock
	waveTime float64     // s, in this frame
	drawn    wire.Buffer // the program's own lines in this frame

	// The rest is scratch space for one page's frame.
	lines     wire.Buffer
	framing   framing
	particles cloud
}

type section struct {
	data, before wire.Buffer
	version      int
}

type mesh struct {
	number uint32
	data   wire.Buffer
	used   int // the last frame that had it
}

// A form tells the page how to mark a mesh. Most forms have one mesh, which each shape scales.
type form uint32

const (
	formOther form = iota
	formBall
	formBox
	formCapsule
	formCylinder
	formPlane
)

// A figure is how one shape or wheel is drawn.
type figure struct {
	form       form
	finish     Finish
	mesh, tint uint32
	scale      wire.Vec
}

func (p *picture) begin(world any) {
	if world != p.world {
		p.world, p.gravity = world, wire.Vec{}
		p.worlds++
	}
	p.frame++
	p.swells = p.swells[:0]
	for i := range p.sections {
		s := &p.sections[i]
		s.data, s.before = s.before[:0], s.data
	}
}

// mesh returns the number of a mesh. If it is new, build appends its vertices.
func (p *picture) mesh(geometry any, build func(*wire.Buffer)) uint32 {
	m := p.meshes[geometry]
	if m == nil {
		p.lastMesh++
		m = &mesh{number: p.lastMesh}
		m.data.Uint(m.number)
		build(&m.data)
		if p.meshes == nil {
			p.meshes = map[any]*mesh{}
		}
		p.meshes[geometry] = m
	}
	m.used = p.frame
	return m.number
}

func (p *picture) end() {
	for i := range p.sections {
		if s := &p.sections[i]; s.version == 0 || !bytes.Equal(s.data, s.before) {
			s.version++
		}
	}
	maps.DeleteFunc(p.meshes, func(_ any, m *mesh) bool { return m.used != p.frame })
}

// syncMeshes returns the meshes that a page lacks and those that it can drop, and notes that it has been told.
func (p *picture) syncMeshes(to *page) (fresh []*mesh, dropped []uint32) {
	for number := range to.meshes {
		to.meshes[number] = false
	}
	for _, m := range p.meshes {
		if _, has := to.meshes[m.number]; !has {
			fresh = append(fresh, m)
		}
		to.meshes[m.number] = true
	}
	for number, used := range to.meshes {
		if !used {
			dropped = append(dropped, number)
			delete(to.meshes, number)
		}
	}
	return fresh, dropped
}

// A subject is a world of either dimension.
type subject interface {
	// capture fills in the picture, with bodies drawn a share alpha through their last step.
	capture(p *picture, alpha float64)
	noteBlasts(b *blasts)
	noteStep(into *samples)
	listIslands(p *wire.Profile)
	save() ([]byte, error)
	// pick returns the IDs of the bodies that a click may mean, the likeliest first. In 2D it may miss by slop, in m.
	pick(ray wire.Ray, slop float64) []uint64
	grip(ray wire.Ray) *grip
	describe(body uint64) *wire.Body
	appendLines(lines *wire.Buffer, to *page, alpha float64)
	appendParticles(frame *wire.Buffer, scratch *cloud, to *page)
}

// show ends a frame, and hands it to each page that is ready for one.
func (v *Viewer) show(s subject) {
	if !v.lock() {
		return
	}
	defer v.mu.Unlock()
	s.noteBlasts(&v.picture.blasts)
	s.noteStep(&v.picture.samples)
	captured := false
	for _, p := range v.pages {
		if !p.ready() {
			continue
		}
		if !captured {
			s.capture(&v.picture, v.playback.alpha())
			captured = true
		}
		frame := (<-p.spare)[:0]
		v.compose(&frame, s, p)
		p.pace.sent(time.Now())
		p.frames <- frame
	}
	v.panel = wire.Panel{Widgets: v.panel.Widgets[:0]}
	v.picture.drawn = v.picture.drawn[:0]
	v.input.endFrame()
}

func (v *Viewer) compose(frame *wire.Buffer, s subject, to *page) {
	p := &v.picture
	if to.world != p.worlds {
		to.world, to.selection = p.worlds, selection{aiming: to.selection.aiming, clicking: to.selection.clicking}
	}
	to.selection.update(s, to.camera.Reach)
	v.input.answerGrab(s, to)
	fresh, dropped := p.syncMeshes(to)
	header := wire.Header{
		Panel: v.panel, Survey: p.survey, Links: v.links, Run: v.run, World: p.worlds,
		Paused: v.playback.paused, Speed: wire.Number(v.playback.speed), StepTime: wire.Number(v.playback.stepTime.Seconds()),
		Swells: p.swells, Dropped: dropped, Effects: to.effects, Selected: s.describe(to.selection.body),
		Grab: wire.Number(to.grab), Holding: v.input.grabber == to,
	}
	if !v.panel.Reads.Steps {
		header.StepTime = total(p.samples.last().Stages)
	}
	if to.profiling {
		header.Profile = p.samples.profile()
		s.listIslands(header.Profile)
	}
	moment := to.answerSave(s, &header)
	text, _ := json.Marshal(&header) // it has no field that can fail
	to.effects = to.effects[:0]
	frame.Section(wire.TagHeader, text)
	for _, m := range fresh {
		frame.Section(wire.TagMesh, m.data)
	}
	for i, section := range p.sections {
		if to.versions[i] != section.version {
			to.versions[i] = section.version
			frame.Section(wire.TagStillShapes+wire.Tag(i), section.data)
		}
	}
	p.lines = append(p.lines[:0], p.drawn...)
	if to.overlays&wire.BlastRays != 0 {
		p.blasts.appendLines(&p.lines)
	}
	s.appendLines(&p.lines, to, v.playback.alpha())
	frame.Section(wire.TagLines, p.lines)
	s.appendParticles(frame, &p.particles, to)
	if moment != nil {
		frame.Section(wire.TagMoment, moment)
	}
}

// answerSave returns the present moment if the page has asked for it, or else tells the header why it cannot.
func (p *page) answerSave(s subject, header *wire.Header) []byte {
	if !p.saving {
		return nil
	}
	p.saving = false
	file, err := s.save()
	if err != nil {
		header.Unsaved = err.Error()
		return nil
	}
	return file
}

// bodyNumber is the page's name for a body. It is never zero for a body that exists.
func bodyNumber(id uint64) uint32 {
	if id == 0 {
		return 0
	}
	return (uint32(id)+uint32(id>>32)<<24)&0x7fffffff + 1
}
