/* The numbers that every shader shares with src/gpu and with the tests. This is both GLSL and C. */

/* The invocations in every group. A Raspberry Pi allows no more. */
#define GROUP_SIZE 256
/* The side of a group in passes over a picture. */
#define GROUP_SIDE 16

/* The bindings of the uniform blocks. */
/* The block `p`, which is generated from a system's parameter table. */
#define BLOCK_PARAMS 0
/* Whatever else a system's passes need for one step. */
#define BLOCK_STEP 1
#define BLOCK_CANVAS 2
#define BLOCK_EXPOSURE 3
#define BLOCK_SHOCKWAVES 4

/* The counts that one group of the prefix sum handles: two vectors for each invocation. */
#define SCAN_BLOCK (GROUP_SIZE * 8)
/* Up to this many blocks, each group adds the earlier blocks up itself, which saves a pass. */
#define SCAN_FEW_BLOCKS 12u

/* A neighbour grid's cell with more agents than this shows a random sample of about this many. */
#define GRID_CROWD 128u

/* A thinned grid measures the searches of this many agents: those with the lowest ids. */
#define THINNING_SAMPLED_AGENTS 256u
/* Hidden agents keep roughly to their order, in one extra cell for this many of the grid's. */
#define THINNING_MERGE 16u
/*
 * Thinning keeps its state in this many words at the end of the grid's counts, because a Mali has
 * no storage block to spare. Words 0 and 1 hold the share to show in even and in odd steps.
 */
#define THINNING_WORDS 4u
/* This word holds the share that the last grid shows. */
#define THINNING_SEARCHED 2u
/* This word counts the agents that the sampled searches have looked at. */
#define THINNING_TALLY 3u
