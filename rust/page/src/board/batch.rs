//! A mesh in the memory of the GPU, with the places of its copies.

use geometry::Instance;
use web_sys::{WebGl2RenderingContext as Gl, WebGlBuffer, WebGlVertexArrayObject};

// How many numbers each input of `web/shaders/spatial.vert` takes, in the order of their locations.
const CORNER_INPUTS: [i32; 4] = [3, 3, 2, 4];
const INSTANCE_INPUTS: [i32; 5] = [4; 5];

const FLOAT_BYTES: i32 = size_of::<f32>() as i32;

/// A corner of a triangle, as the shaders take it.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Corner {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub uv: [f32; 2],
    pub color: [f32; 4],
}

/// Any number of copies of one mesh, in one draw call.
pub struct MeshBatch {
    gl: Gl,
    layout: Option<WebGlVertexArrayObject>,
    corner_buffer: Option<WebGlBuffer>,
    index_buffer: Option<WebGlBuffer>,
    instance_buffer: Option<WebGlBuffer>,
    index_count: i32,
    instances: Vec<Instance>,
}

impl MeshBatch {
    /// Makes a batch with no mesh and no copies.
    pub fn new(gl: &Gl) -> Self {
        let batch = Self {
            gl: gl.clone(),
            layout: gl.create_vertex_array(),
            corner_buffer: gl.create_buffer(),
            index_buffer: gl.create_buffer(),
            instance_buffer: gl.create_buffer(),
            index_count: 0,
            instances: Vec::new(),
        };
        gl.bind_vertex_array(batch.layout.as_ref());
        gl.bind_buffer(Gl::ELEMENT_ARRAY_BUFFER, batch.index_buffer.as_ref());
        describe_corners(gl, batch.corner_buffer.as_ref());

        let first_location = CORNER_INPUTS.len() as u32;
        describe_inputs(
            gl,
            batch.instance_buffer.as_ref(),
            first_location,
            &INSTANCE_INPUTS,
        );
        for location in (first_location..).take(INSTANCE_INPUTS.len()) {
            gl.vertex_attrib_divisor(location, 1);
        }
        batch
    }

    /// Replaces the mesh. Every three indices are one triangle.
    pub fn set_mesh(&mut self, corners: &[Corner], indices: &[u32]) {
        let gl = &self.gl;
        gl.bind_vertex_array(self.layout.as_ref());
        gl.bind_buffer(Gl::ARRAY_BUFFER, self.corner_buffer.as_ref());
        gl.buffer_data_with_u8_array(
            Gl::ARRAY_BUFFER,
            bytemuck::cast_slice(corners),
            Gl::STATIC_DRAW,
        );
        gl.buffer_data_with_u8_array(
            Gl::ELEMENT_ARRAY_BUFFER,
            bytemuck::cast_slice(indices),
            Gl::STATIC_DRAW,
        );
        self.index_count = indices.len() as i32;
    }

    /// Replaces the copies that are drawn.
    pub fn set_instances(&mut self, instances: &[Instance]) {
        if self.instances == instances {
            return;
        }
        instances.clone_into(&mut self.instances);
        let bytes = bytemuck::cast_slice(instances);
        self.gl
            .bind_buffer(Gl::ARRAY_BUFFER, self.instance_buffer.as_ref());
        self.gl
            .buffer_data_with_u8_array(Gl::ARRAY_BUFFER, bytes, Gl::DYNAMIC_DRAW);
    }

    /// Returns whether drawing it would show nothing.
    pub fn is_empty(&self) -> bool {
        self.instances.is_empty() || self.index_count == 0
    }

    /// Draws every copy with the program that is selected.
    pub fn draw(&self) {
        let copies = self.instances.len() as i32;
        self.gl.bind_vertex_array(self.layout.as_ref());
        self.gl.draw_elements_instanced_with_i32(
            Gl::TRIANGLES,
            self.index_count,
            Gl::UNSIGNED_INT,
            0,
            copies,
        );
    }
}

/// Tells the layout that is bound that a buffer holds [`Corner`]s.
pub fn describe_corners(gl: &Gl, buffer: Option<&WebGlBuffer>) {
    describe_inputs(gl, buffer, 0, &CORNER_INPUTS);
}

fn describe_inputs(gl: &Gl, buffer: Option<&WebGlBuffer>, first_location: u32, sizes: &[i32]) {
    gl.bind_buffer(Gl::ARRAY_BUFFER, buffer);
    let stride = sizes.iter().sum::<i32>() * FLOAT_BYTES;
    let mut offset = 0;
    for (location, size) in (first_location..).zip(sizes) {
        gl.enable_vertex_attrib_array(location);
        gl.vertex_attrib_pointer_with_i32(location, *size, Gl::FLOAT, false, stride, offset);
        offset += size * FLOAT_BYTES;
    }
}
