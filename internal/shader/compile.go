package shader

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/madang-engine/madang/internal/driver"
)

// Codes is a set of the bytecodes that a bundle can hold.
type Codes = driver.Bytecode

// The codes.
const (
	SPIRV = driver.SPIRV
	DXBC  = driver.DXBC
)

// Options says how to compile a file.
type Options struct {
	// Headers is where #include looks before the folder of the file that includes.
	Headers fs.FS
	// Epilogue returns HLSL to follow the file, whose text it gets with the includes and without comments.
	// Only what that includes is listed in [Bundle.Sources].
	Epilogue func(source string) string
	// Reflected says that matrices will be filled in whichever order they have, so that none is [Type.Unmarked].
	Reflected bool
	// Codes is exactly the codes to make. Zero makes those whose compilers are installed.
	Codes Codes
}

// Compile compiles every function of an HLSL file whose name starts with VS, PS or CS.
//
// It also returns, even with an error, the paths that it read or looked for: the result can change
// only when one of them does. Each line of an error in the source starts with "file:line:".
func Compile(path string, options Options) (_ *Bundle, files []string, _ error) {
	u, err := loadUnit(path, options.Headers, options.Epilogue)
	if err != nil {
		return nil, u.files, err
	}
	entries, err := u.compile(path, options)
	if err != nil {
		return nil, u.files, err
	}
	return &Bundle{Sources: u.sources, Entries: entries}, u.files, nil
}

// maxEntries bounds the compiler runs that one file can ask for.
const maxEntries = 256

func (u *unit) compile(path string, options Options) ([]*Entry, error) {
	if err := u.refuseUnportableWords(); err != nil {
		return nil, err
	}
	compilers, err := findCompilers(options.Codes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	candidates := u.candidates()
	if len(candidates) > maxEntries {
		return nil, fmt.Errorf("%s has %d entry points and the limit is %d: split it", path, len(candidates), maxEntries)
	}
	text := markUnsupported(u.text.String())
	entries := make([]*Entry, len(candidates))
	errs := make([]error, len(candidates))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, c := range candidates {
		group.Go(func() error {
			entries[i], errs[i] = u.compileEntry(text, c, compilers)
			if entries[i] != nil && !options.Reflected {
				errs[i] = entries[i].findUnmarked(text, compilers[0])
			}
			return nil
		})
	}
	_ = group.Wait()
	// Every entry point trips over the same typing error, so the first tells all.
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e *Entry) bool { return e == nil })
	if len(entries) == 0 {
		return nil, fmt.Errorf("%s has %w: start a function's name with VS, PS or CS", path, ErrNoEntryPoint)
	}
	preprocessed, err := compilers[0].preprocess(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	assignRegisters(entries, preprocessed)
	return entries, nil
}

// compileEntry returns nil for a candidate that an #if leaves out.
func (u *unit) compileEntry(text string, c candidate, compilers []compiler) (*Entry, error) {
	var entry *Entry
	for _, compiler := range compilers {
		e, err := compiler.compile(text, c.name, c.stage)
		if errors.Is(err, errNoEntry) && c.conditional && entry == nil {
			return nil, nil
		}
		if log, ok := errors.AsType[compilerLog](err); ok {
			return nil, u.translate(log, c)
		}
		if e != nil {
			slices.SortFunc(e.Resources, byName)
			err = cmp.Or(e.checkPortable(), err) // which tells the cure
		}
		if err == nil && entry != nil {
			err = entry.addDXBC(e)
		}
		if err != nil {
			return nil, fmt.Errorf("%v: %s: %w", c.at, c.name, err)
		}
		entry = cmp.Or(entry, e)
	}
	return entry, nil
}

// findUnmarked compiles the entry point again with Direct3D's default order of matrices, and notes those that turn.
func (e *Entry) findUnmarked(text string, c compiler) error {
	if !slices.ContainsFunc(e.Resources, func(r Resource) bool {
		_, found := r.Type.Find(func(t Type) bool { return t.Rows > 0 && !t.ColumnMajor })
		return found
	}) {
		return nil
	}
	turned, err := c.compile(strings.TrimPrefix(text, byRows), e.Name, e.Stage)
	if turned == nil { // its code need not be able to run
		return fmt.Errorf("%s, with matrices by columns: %w", e.Name, err)
	}
	var compare func(t *Type, other Type)
	compare = func(t *Type, other Type) {
		t.Unmarked = t.ColumnMajor != other.ColumnMajor
		for i := range min(len(t.Members), len(other.Members)) {
			compare(&t.Members[i].Type, other.Members[i].Type)
		}
	}
	for _, r := range turned.Resources {
		if i, found := slices.BinarySearchFunc(e.Resources, r, byName); found {
			compare(&e.Resources[i].Type, r.Type)
		}
	}
	return nil
}

func byName(a, b Resource) int { return strings.Compare(a.Name, b.Name) }

// logLine matches a located message of glslang, vkd3d or Microsoft's compiler.
var logLine = regexp.MustCompile(`^(?:ERROR: )?(?:.*?` + regexp.QuoteMeta(unitName) + `|0)[:(](\d+)[-:,\d]*\)?: *(.*)`)

var logNoise = regexp.MustCompile(`compilation terminated|HLSL parsing failed|^(W\d+|warning)|^'' : *$`)

// translate rewrites a compiler's messages with the user's files and lines.
func (u *unit) translate(log compilerLog, c candidate) error {
	var lines []string
	for line := range strings.Lines(string(log)) {
		m := logLine.FindStringSubmatch(strings.TrimSpace(line))
		if m == nil || logNoise.MatchString(m[2]) {
			continue
		}
		number, _ := strconv.Atoi(m[1])
		lines = append(lines, fmt.Sprintf("%v: %s", u.origin(number), strings.TrimSpace(strings.TrimPrefix(m[2], "'' :"))))
	}
	if len(lines) == 0 {
		return fmt.Errorf("%v: %s: %s", c.at, c.name, strings.TrimSpace(string(log)))
	}
	return errors.New(strings.Join(slices.Compact(lines), "\n"))
}

// addDXBC joins the DXBC build of an entry point to its SPIR-V build. The two descriptions must
// agree, which catches differences between the compilers that no rule here foresees.
func (e *Entry) addDXBC(d *Entry) error {
	e.DXBC = d.DXBC
	for _, pair := range [][2][]Parameter{{e.Inputs, d.Inputs}, {e.Outputs, d.Outputs}} {
		for _, p := range pair[1] {
			if i := find(pair[0], p); i >= 0 {
				pair[0][i].Register = p.Register
			} else if !strings.HasPrefix(p.Semantic, "SV_") {
				return fmt.Errorf("only the Direct3D compiler finds the semantic %v: give each scalar or vector a semantic of its own", p)
			}
		}
	}
	for _, r := range d.Resources {
		i, found := slices.BinarySearchFunc(e.Resources, r, byName)
		if !found { // one optimiser saw that it is never needed, the other did not
			e.Resources = slices.Insert(e.Resources, i, r)
			continue
		}
		s := &e.Resources[i]
		s.Register = r.Register
		if s.Class != r.Class || s.Size != r.Size || s.Class == CBuffer && !reflect.DeepEqual(s.Type, r.Type) {
			return fmt.Errorf("the compilers lay out %s differently; for Vulkan it is %s, and for Direct3D %s: use float4 and float4x4 members, with no typedef", r.Name, s.describe(), r.describe())
		}
	}
	return nil
}

func (r *Resource) describe() string {
	s := fmt.Sprintf("a %s of %d bytes", r.Class, r.Size)
	for _, m := range r.Type.Members {
		s += fmt.Sprintf(", %v %s at %d", m.Type, m.Name, m.Offset)
	}
	return s
}

// find returns the index of the parameter with p's semantic, or -1.
func find(in []Parameter, p Parameter) int {
	return slices.IndexFunc(in, func(q Parameter) bool { return q.Semantic == p.Semantic && q.Index == p.Index })
}
