shader_type spatial;

#include "model.gdshaderinc"
