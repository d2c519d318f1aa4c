//! Tests of the languages, and of the message files against the code and the scenes.

mod speaking;
