mod command_line;
mod manual;
