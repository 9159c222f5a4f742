// The pose that an object has been given in this frame, so that no later view gives it another unless it
// needs a finer one. A word by slot has its palette, or the row of Shares that has that; how fine it is; and a stamp.

Buffer<uint> Shares;

static const uint SHOWN_INDEX = (1 << 23) - 1, SHOWN_SHARED = 1 << 23, SHOWN_GRADE_SHIFT = 24;

uint Showing(uint index, uint grade) { return index | grade << SHOWN_GRADE_SHIFT | Stamp << STAMP_SHIFT; }

bool IsShown(uint shown) { return shown >> STAMP_SHIFT == Stamp; }

uint GradeOf(uint shown) { return (shown >> SHOWN_GRADE_SHIFT) & 7; }

uint PaletteOf(uint shown)
{
    uint index = shown & SHOWN_INDEX;
    if ((shown & SHOWN_SHARED) != 0)
        index = Shares[index * SHARE_WORDS + SHARE_PALETTE];
    return index;
}
