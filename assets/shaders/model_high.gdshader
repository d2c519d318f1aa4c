shader_type spatial;

#define SHADOWS
#include "model.gdshaderinc"
