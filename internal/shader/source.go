package shader

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// IsSource reports whether a file is named as HLSL.
func IsSource(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".hlsl" || extension == ".fx"
}

// maxSource bounds the bytes of a file with all that it includes.
const maxSource = 4 << 20

var errTooLong = fmt.Errorf("the source with its includes is longer than %d MiB", maxSource>>20)

// byRows starts every unit. Direct3D's compilers would read a matrix by columns, and Go's lie by rows.
const byRows = "#pragma pack_matrix(row_major)"

// unit is an HLSL file with its includes pasted in. Every compiler gets this one text, so they all
// find the same files, and no path ends up in the code.
type unit struct {
	dir     string
	headers fs.FS

	text    strings.Builder
	origins []origin // one for each line of text
	sources []Source
	files   []string // paths on disk that were read or looked for
	open    []file   // the chain of includes being pasted
	read    int      // bytes
}

// file names a source as [Source] does.
type file struct {
	name   string
	header bool
}

type origin struct {
	path string
	line int
}

func (o origin) String() string { return o.path + ":" + strconv.Itoa(o.line) }

func loadUnit(filePath string, headers fs.FS, epilogue func(string) string) (*unit, error) {
	u := &unit{dir: filepath.Dir(filePath), headers: headers}
	u.emit(byRows, origin{filePath, 1})
	main := file{name: filepath.Base(filePath)}
	text, err := u.load(main)
	if err == nil {
		err = u.paste(main, text)
	}
	if err == nil && epilogue != nil {
		err = u.paste(file{name: "(epilogue)"}, clean([]byte(epilogue(u.text.String()))))
	}
	return u, err
}

// path returns what messages call a file, which for a user's file is where it lies.
func (u *unit) path(f file) string {
	if f.header || filepath.IsAbs(f.name) {
		return f.name
	}
	return filepath.Join(u.dir, f.name)
}

func (u *unit) load(f file) (string, error) {
	var r fs.File
	var err error
	if f.header {
		r, err = u.headers.Open(f.name)
	} else {
		if !slices.Contains(u.files, u.path(f)) {
			u.files = append(u.files, u.path(f))
		}
		r, err = os.Open(u.path(f))
	}
	if err != nil {
		return "", err
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, maxSource+1))
	if err != nil {
		return "", err
	}
	// Each file counts for something, so that includes of nothing cannot multiply without end.
	if u.read += max(len(data), 1024); u.read > maxSource {
		return "", fmt.Errorf("%s: %w", u.path(f), errTooLong)
	}
	if s := (Source{f.name, f.header, Hash(data)}); !slices.Contains(u.sources, s) {
		u.sources = append(u.sources, s)
	}
	return clean(data), nil
}

func (u *unit) emit(line string, at origin) {
	u.text.WriteString(line)
	u.text.WriteByte('\n')
	u.origins = append(u.origins, at)
}

var (
	includeLine = regexp.MustCompile(`^\s*#\s*include\s*["<]([^">]+)[">]`)
	onceLine    = regexp.MustCompile(`^\s*#\s*pragma\s+once\b`)
)

func (u *unit) paste(f file, text string) error {
	u.open = append(u.open, f)
	defer func() { u.open = u.open[:len(u.open)-1] }()
	at := origin{path: u.path(f)}
	guarded := false
	for line := range strings.SplitSeq(text, "\n") {
		at.line++
		if m := includeLine.FindStringSubmatch(line); m != nil {
			if err := u.include(f, strings.ReplaceAll(m[1], `\`, "/"), at); err != nil {
				return err
			}
		} else if !onceLine.MatchString(line) {
			u.emit(line, at)
		} else if !guarded {
			guarded = true
			guard := fmt.Sprintf("MADANG_ONCE_%.8x", sha256.Sum256(fmt.Append(nil, f)))
			u.emit("#ifndef "+guard, at)
			u.emit("#define "+guard, at)
		}
	}
	if guarded {
		u.emit("#endif", at)
	}
	return nil
}

func (u *unit) include(from file, name string, at origin) error {
	places := []file{{path.Join(path.Dir(from.name), name), from.header}}
	if filepath.IsAbs(name) {
		places[0] = file{name: name}
	}
	if u.headers != nil { // first, as a user's copy of a header would outlive an upgrade of the engine
		places = slices.Insert(places, 0, file{path.Clean(name), true})
	}
	for _, f := range places {
		if slices.Contains(u.open, f) {
			return nil // as its include guard would have it
		}
		text, err := u.load(f)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) || errors.Is(err, syscall.ENOTDIR) {
			continue
		}
		if err != nil {
			return fmt.Errorf("%v: %w", at, err)
		}
		return u.paste(f, text)
	}
	// Only the compiler knows whether an #if leaves this line out.
	u.emit(fmt.Sprintf(`#error "cannot find the included file %s"`, name), at)
	return nil
}

// origin returns where a line of the text, counted from 1, came from.
func (u *unit) origin(line int) origin { return u.origins[min(max(line, 1), len(u.origins))-1] }

func (u *unit) originAt(offset int) origin {
	return u.origin(strings.Count(u.text.String()[:offset], "\n") + 1)
}

var commentOrString = regexp.MustCompile(`//[^\n]*|(?s:/\*.*?\*/)|"[^"\n]*"`)

// clean undoes what editors differ in (byte order marks, UTF-16, line endings) and drops comments,
// with whatever code page they are in. Lines keep their numbers.
func clean(data []byte) string {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad text is replaced, not refused
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	return commentOrString.ReplaceAllStringFunc(text, func(s string) string {
		if s[0] == '"' {
			return s
		}
		return " " + strings.Repeat("\n", strings.Count(s, "\n"))
	})
}

// Hash identifies the text of an HLSL file. Comments, blank lines, indentation and encoding do not count.
func Hash(data []byte) string {
	h := sha256.New()
	for line := range strings.Lines(clean(data)) {
		if line = strings.TrimSpace(line); line != "" {
			fmt.Fprintln(h, line)
		}
	}
	return fmt.Sprintf("%.16x", h.Sum(nil))
}

// candidate is a function that is named like an entry point.
type candidate struct {
	name        string
	stage       Stage
	at          origin
	conditional bool // inside an #if, so perhaps not there at all
}

// outline matches directives, braces, and the heads of functions named like entry points.
var outline = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*(\w*)(?:.*\\\n)*.*|[{}]|\w\s+((?:VS|PS|CS)\w*)\s*\((?:[^(){};]|\([^()]*\))*\)\s*(?::\s*\w+\s*)?\{`)

func (u *unit) candidates() (found []candidate) {
	text := u.text.String()
	stages := map[string]Stage{"VS": Vertex, "PS": Pixel, "CS": Compute}
	braces := 0
	var conditions []int // the depth of braces at each open #if
	for _, m := range outline.FindAllStringSubmatchIndex(text, -1) {
		switch {
		case m[2] >= 0:
			switch directive, last := text[m[2]:m[3]], len(conditions)-1; {
			case strings.HasPrefix(directive, "if"):
				conditions = append(conditions, braces)
			case strings.HasPrefix(directive, "el") && last >= 0:
				braces = conditions[last]
			case directive == "endif" && last >= 0:
				conditions = conditions[:last]
			}
		case text[m[0]] == '}':
			braces--
		default:
			if braces++; m[4] < 0 || braces > 1 {
				continue
			}
			name := text[m[4]:m[5]]
			if !slices.ContainsFunc(found, func(c candidate) bool { return c.name == name }) {
				found = append(found, candidate{name, stages[name[:2]], u.originAt(m[4]), len(conditions) > 0})
			}
		}
	}
	return found
}
