//! What a user would notice in the picture, checked on small games that are told line by line.

mod camera;
mod effects;
mod game;
mod guides;
mod island;
mod labels;
mod players;
mod resources;
mod teams;
mod wrapping;
