// What the passes over a crowd have in common.
#include "../gpu/dispatch.hlsli"
#include "../tables.hlsli"
#include "records.hlsli"

// Wine cannot store a literal in a typed buffer, so this hides one from the compiler.
uint Literal(uint word) { return word + (SlotCount >> 31); }

uint DrawArguments(uint command) { return COMMAND_ARGUMENTS + command * DRAW_WORDS; }

uint GroupArguments(uint draw) { return DrawArguments(CommandCount) + draw * GROUP_WORDS; }

Buffer<uint4> Batches;

BatchRecord LoadBatch(uint index) { return UnpackBatchRecord(Batches[index * BATCH_RECORD_TEXELS]); }

// Computed palettes are handed out by the job, and last for the frame. To leave those of the frame
// before alone for as long as there is room, every second frame may start from the far end.
uint JobAt(uint first, uint count) { return Backwards != 0 ? JobCapacity - first - count : first; }
