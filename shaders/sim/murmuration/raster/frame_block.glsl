// The frame, as the drawn passes read it.
#include "sim/murmuration/raster/frame.glsl"

layout(std140, binding = BLOCK_FRAME) uniform FrameBlock { Frame frame; };
