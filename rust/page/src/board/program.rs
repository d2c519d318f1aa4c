//! A compiled shader, which asks by name for the uniforms that it needs.

use page_assets::{Culling, Shader};
use web_sys::{WebGl2RenderingContext as Gl, WebGlProgram, WebGlUniformLocation};
use words::tr;

use super::texture::Texture;

/// A shader that is ready to draw with.
pub struct Program {
    gl: Gl,
    program: WebGlProgram,
    uniforms: Vec<Uniform>,
    samplers: Vec<String>,
    culling: Culling,
    is_transparent: bool,
    tests_depth: bool,
}

struct Uniform {
    name: String,
    /// Its type, such as [`Gl::FLOAT_VEC3`].
    kind: u32,
    location: Option<WebGlUniformLocation>,
    /// What it was last set to.
    numbers: Vec<f32>,
}

impl Program {
    /// Compiles a shader. The error is the compiler's.
    pub fn new(gl: &Gl, shader: &Shader) -> Result<Self, String> {
        let mut program = Self {
            gl: gl.clone(),
            program: link(gl, shader)?,
            uniforms: Vec::new(),
            samplers: Vec::new(),
            culling: shader.culling,
            is_transparent: shader.is_transparent,
            tests_depth: shader.tests_depth,
        };
        program.find_uniforms();
        Ok(program)
    }

    /// Makes this the shader that draws next, with the numbers and textures that the two functions
    /// give for each name.
    pub fn select<'a>(
        &mut self,
        numbers_of: impl Fn(&str) -> Option<&'a [f32]>,
        texture_of: impl Fn(&str) -> Option<&'a Texture>,
    ) {
        let gl = &self.gl;
        gl.use_program(Some(&self.program));
        let switch = |feature, is_on| {
            if is_on {
                gl.enable(feature);
            } else {
                gl.disable(feature);
            }
        };
        switch(Gl::BLEND, self.is_transparent);
        switch(Gl::DEPTH_TEST, self.tests_depth);
        switch(Gl::CULL_FACE, self.culling != Culling::Disabled);
        gl.cull_face(match self.culling {
            Culling::Front => Gl::FRONT,
            Culling::Back | Culling::Disabled => Gl::BACK,
        });
        gl.depth_mask(!self.is_transparent);

        for uniform in &mut self.uniforms {
            if let Some(numbers) = numbers_of(&uniform.name) {
                uniform.set(gl, numbers);
            }
        }
        for (unit, name) in (0..).zip(&self.samplers) {
            if let Some(texture) = texture_of(name) {
                texture.bind_to_unit(unit);
            }
        }
    }

    /// Lists the uniforms that the compiler has kept, and gives each sampler a unit of its own.
    fn find_uniforms(&mut self) {
        let gl = &self.gl;
        gl.use_program(Some(&self.program));
        let count = gl.get_program_parameter(&self.program, Gl::ACTIVE_UNIFORMS);
        let indices = 0..count.as_f64().unwrap_or_default() as u32;
        for found in indices.filter_map(|index| gl.get_active_uniform(&self.program, index)) {
            let location = gl.get_uniform_location(&self.program, &found.name());
            if matches!(found.type_(), Gl::SAMPLER_2D | Gl::SAMPLER_2D_SHADOW) {
                gl.uniform1i(location.as_ref(), self.samplers.len() as i32);
                self.samplers.push(found.name());
            } else {
                self.uniforms.push(Uniform {
                    name: found.name(),
                    kind: found.type_(),
                    location,
                    numbers: Vec::new(),
                });
            }
        }
    }
}

impl Uniform {
    fn set(&mut self, gl: &Gl, numbers: &[f32]) {
        if self.numbers == numbers {
            return;
        }
        self.numbers = numbers.to_vec();
        let location = self.location.as_ref();
        match self.kind {
            Gl::FLOAT_MAT4 => gl.uniform_matrix4fv_with_f32_array(location, false, numbers),
            Gl::FLOAT_VEC4 => gl.uniform4fv_with_f32_array(location, numbers),
            // A colour has four numbers, even where a shader takes three.
            Gl::FLOAT_VEC3 => gl.uniform3fv_with_f32_array(location, &numbers[..3]),
            Gl::FLOAT_VEC2 => gl.uniform2fv_with_f32_array(location, numbers),
            Gl::INT | Gl::BOOL => gl.uniform1i(location, numbers[0] as i32),
            _ => gl.uniform1f(location, numbers[0]),
        }
    }
}

fn link(gl: &Gl, shader: &Shader) -> Result<WebGlProgram, String> {
    let lost = || tr!("graphics-lost");
    let program = gl.create_program().ok_or_else(lost)?;
    let mut stages = Vec::new();
    for (kind, code) in [
        (Gl::VERTEX_SHADER, &shader.vertex),
        (Gl::FRAGMENT_SHADER, &shader.fragment),
    ] {
        let stage = gl.create_shader(kind).ok_or_else(lost)?;
        gl.shader_source(&stage, code);
        gl.compile_shader(&stage);
        gl.attach_shader(&program, &stage);
        stages.push(stage);
    }
    gl.link_program(&program);
    if gl
        .get_program_parameter(&program, Gl::LINK_STATUS)
        .is_truthy()
    {
        return Ok(program);
    }
    let mut complaints = gl.get_program_info_log(&program).unwrap_or_default();
    complaints.extend(
        stages
            .iter()
            .filter_map(|stage| gl.get_shader_info_log(stage)),
    );
    Err(complaints)
}
