// Lays out the work of a slice of the draws, before the compute rasteriser and after it.
#include "raster.hlsli"

Buffer<uint4> Commands;
Buffer<uint4> DrawGroups;
Buffer<uint2> Bins;
RWBuffer<uint4> StintsOut;
RWBuffer<uint> KeptOut; // twice for each draw of the slice: how many triangles and fragments survive, and then where they start
RWBuffer<uint> TotalsOut;
RWBuffer<uint> ListOut;
RWBuffer<uint> ArgumentsOut;

Command LoadCommand(uint index) { return UnpackCommand(Commands[index * COMMAND_TEXELS], Commands[index * COMMAND_TEXELS + 1]); }

// One group of threads makes running totals. Each takes a share of the items, and adds those up first.
uint2 ShareOf(uint thread, uint first, uint end) { return min(first + (thread + uint2(0, 1)) * ((end - first + GROUP_SIZE - 1) / GROUP_SIZE), end); }

groupshared uint2 sums[GROUP_SIZE];

uint2 SumBefore(uint thread, uint2 sum)
{
    sums[thread] = sum;
    GroupMemoryBarrierWithGroupSync();
    uint2 before = 0;
    [loop] for (uint i = 0; i < thread; i++)
        before += sums[i];
    return before;
}

uint GroupsOf(Command c) { return Bins[c.bin + 1].y * c.clusters; }

// Gives the rasteriser a group of threads for each cluster of each micro object, and a stint for each command that has any.
[numthreads(GROUP_SIZE, 1, 1)]
void CSPlan(uint thread : SV_GroupIndex)
{
    uint2 share = ShareOf(thread, FirstCommand, EndCommand), sum = 0; // of groups, and of stints
    uint i;
    [loop] for (i = share.x; i < share.y; i++)
        sum += min(GroupsOf(LoadCommand(i)), uint2(NONE, 1));
    sum = SumBefore(thread, sum);
    [loop] for (i = share.x; i < share.y; i++)
    {
        Command c = LoadCommand(i);
        GroupRecord group = UnpackGroupRecord(DrawGroups[c.draw]);
        if (GroupsOf(c) != 0)
        {
            StintsOut[FIRST_STINT + sum.y * STINT_TEXELS] = uint4(sum.x, Bins[c.bin + 1].x, c.firstCluster, c.clusters);
            StintsOut[FIRST_STINT + sum.y * STINT_TEXELS + 1] = uint2(2 * (group.leader - FirstDraw), group.faces).xyyy;
            sum += uint2(GroupsOf(c), 1);
        }
    }
    [loop] for (i = thread; i < 2 * (EndDraw - FirstDraw); i += GROUP_SIZE)
        KeptOut[i] = Literal(0);
    if (thread == GROUP_SIZE - 1)
    {
        uint rows = (sum.x + GRID_WIDTH - 1) / GRID_WIDTH, width = (sum.x + rows - 1) / max(rows, 1) * min(rows, 1);
        StintsOut[0] = uint4(sum, width, width);
        TotalsOut[SURVIVORS] = Literal(0);
        ArgumentsOut[SLICE_ARGUMENTS] = width;
        ArgumentsOut[SLICE_ARGUMENTS + 1] = rows;
        ArgumentsOut[SLICE_ARGUMENTS + 2] = Literal(1);
    }
}

void WriteDispatch(uint at, uint threads)
{
    uint groups = (threads + GROUP_SIZE - 1) / GROUP_SIZE;
    ArgumentsOut[at] = min(groups, GRID_WIDTH);
    ArgumentsOut[at + 1] = (groups + GRID_WIDTH - 1) / GRID_WIDTH;
    ArgumentsOut[at + 2] = Literal(1);
}

// Gives sift.hlsl a thread for each survivor, or none if there were too many to hold.
[numthreads(1, 1, 1)]
void CSCount() { WriteDispatch(SLICE_ARGUMENTS, TotalsOut[SURVIVORS] <= SurvivorCapacity ? TotalsOut[SURVIVORS] : 0); }

// If there were too many survivors, the micro objects are drawn whole too: their bins follow the others in the list.
uint WholeObjects(Command c) { return Bins[c.bin].y + (TotalsOut[SURVIVORS] > SurvivorCapacity ? Bins[c.bin + 1].y : 0); }

// Writes the draws of survivors and of each level, and the runs that vertex.hlsl searches.
[numthreads(GROUP_SIZE, 1, 1)]
void CSSettle(uint thread : SV_GroupIndex)
{
    uint2 draws = ShareOf(thread, 0, EndDraw - FirstDraw), commands = ShareOf(thread, FirstCommand, EndCommand), start = 0;
    uint i;
    [loop] for (i = draws.x; i < draws.y; i++)
        start.x += KeptOut[2 * i] + KeptOut[2 * i + 1];
    [loop] for (i = commands.x; i < commands.y; i++)
        start.y += WholeObjects(LoadCommand(i)) * LoadCommand(i).indexCount;
    start = SumBefore(thread, start);

    [loop] for (i = draws.x; i < draws.y; i++)
    {
        uint kept = KeptOut[2 * i], fragments = KeptOut[2 * i + 1], at = GroupArguments(FirstDraw + i);
        ArgumentsOut[at] = kept * 3;
        ArgumentsOut[at + 1] = Literal(1);
        ArgumentsOut[at + 2] = start.x * 3;
        ArgumentsOut[at + 3] = Literal(0);
        ArgumentsOut[at + 4] = Literal(0);
        WriteDispatch(at + FRAGMENT_ARGUMENTS, fragments);
        KeptOut[2 * i] = start.x;
        KeptOut[2 * i + 1] = start.x + kept;
        start.x += kept + fragments;
    }
    [loop] for (i = commands.x; i < commands.y; i++)
    {
        Command c = LoadCommand(i);
        uint objects = WholeObjects(c), run = FirstRun + i * RUN_WORDS;
        ArgumentsOut[DrawArguments(i) + 1] = objects;
        ListOut[run + RUN_START] = start.y;
        ListOut[run + RUN_OBJECTS] = Bins[c.bin].x;
        ListOut[run + RUN_FIRST_INDEX] = c.firstIndex;
        ListOut[run + RUN_INDICES] = c.indexCount;
        start.y += objects * c.indexCount;
    }
    if (thread == GROUP_SIZE - 1)
    {
        KeptOut[2 * (EndDraw - FirstDraw)] = start.x;
        ListOut[FirstRun + EndCommand * RUN_WORDS + RUN_START] = start.y;
    }
}

Buffer<uint> List;
Buffer<uint> KeptStarts;

// Writes the one draw that covers all the runs of a group, and the dispatch of a bundle.
// The running total may wrap round, but a group's own does not.
[numthreads(GROUP_SIZE, 1, 1)]
void CSGather(uint3 thread : SV_DispatchThreadID)
{
    uint draw = FirstDraw + ThreadIndex(thread), at = GroupArguments(draw) + GATHERED_ARGUMENTS;
    if (draw >= EndDraw)
        return;
    GroupRecord group = UnpackGroupRecord(DrawGroups[draw]);
    ArgumentsOut[at] = List[group.firstRun + group.runs * RUN_WORDS + RUN_START] - List[group.firstRun + RUN_START];
    ArgumentsOut[at + 1] = Literal(1);
    ArgumentsOut[at + 2] = Literal(0);
    ArgumentsOut[at + 3] = draw;
    uint bundled = group.faces >> BUNDLED_SHIFT, first = 2 * (draw - FirstDraw);
    if (bundled != 0)
        WriteDispatch(GroupArguments(draw) + FRAGMENT_ARGUMENTS, KeptStarts[first + 2 * bundled] - KeptStarts[first + 1]);
}
