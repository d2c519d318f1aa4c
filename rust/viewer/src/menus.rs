//! The screens that take all input while they are open.

mod connect_dialog;
mod file_chooser;
mod help_menu;
mod menu_screen;
mod pause_menu;
mod settings_menu;
mod start_menu;
