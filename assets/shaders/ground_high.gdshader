shader_type spatial;

#define SHADOWS
#include "ground.gdshaderinc"
