//! What differs between the desktops.

use eframe::NativeOptions;

/// The windowing library takes no dropped files under Wayland, which it uses whenever these are set.
pub(super) fn can_drop_files() -> bool {
    !(cfg!(target_os = "linux") && is_any_set(&["WAYLAND_DISPLAY", "WAYLAND_SOCKET"]))
}

pub(super) fn has_no_display() -> bool {
    cfg!(target_os = "linux") && !is_any_set(&["DISPLAY", "WAYLAND_DISPLAY"])
}

fn is_any_set(variables: &[&str]) -> bool {
    variables
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()))
}

/// On a Mac, the usual menu's Quit ends the program without asking the window. With no such menu,
/// Cmd+Q reaches the window as any shortcut does.
pub(super) fn native_options() -> NativeOptions {
    NativeOptions {
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            use winit::platform::macos::EventLoopBuilderExtMacOS;
            builder.with_default_menu(false);
        })),
        ..NativeOptions::default()
    }
}

/// The program is a console program, so that its commands print and a shell waits for them. The
/// console that Windows made for a double click closes when the program lets go of it.
pub(super) fn leave_console() {
    // It fails only if there is no console.
    #[cfg(windows)]
    let _ = winsafe::FreeConsole();
}
