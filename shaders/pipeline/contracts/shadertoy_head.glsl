// Shadertoy's inputs, and nothing else.
#extension GL_ARB_shading_language_packing : enable
#include "free_names.glsl"
#define HW_PERFORMANCE 0

uniform vec3 iResolution;
uniform float iTime;
uniform int iFrame;
uniform vec4 iMouse;
uniform vec4 iDate;
uniform float iTimeDelta = 1.0 / 60.0;
uniform float iFrameRate = 60.0;
uniform float iSampleRate = 44100.0;
uniform sampler2D iChannel0;
uniform sampler2D iChannel1;
uniform sampler2D iChannel2;
uniform sampler2D iChannel3;
#define rn_size_of(channel) vec3(textureSize(channel, 0), 1.0)
#define iChannelResolution vec3[4](rn_size_of(iChannel0), rn_size_of(iChannel1), rn_size_of(iChannel2), rn_size_of(iChannel3))
#define iChannelTime float[4](iTime, iTime, iTime, iTime)

out vec4 rn_color;

#ifdef rn_sandbox
// A file may give Shadertoy's names other meanings, so GLSL Sandbox's inputs are made from these.
vec4 rn_sandbox_time = vec4(iTime);
vec4 rn_sandbox_resolution = vec4(iResolution, 1.0);
vec4 rn_sandbox_mouse = iMouse;
vec4 rn_sandbox_color = vec4(0.0);
#endif
