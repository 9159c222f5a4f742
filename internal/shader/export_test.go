package shader

// ToolPaths lets the tests find programs where the compilers are found.
var ToolPaths = toolPaths
