//! Lets the window open on a Linux machine that has OpenGL and no Vulkan.
//!
//! kiss3d starts wgpu with no display handle, and OpenGL can then draw only off screen. But kiss3d uses
//! a context that is there already, so this makes one. Its display is a connection of its own to the X
//! server, which works because X knows a window by the same number on every connection. Wayland does
//! not, so on such a desktop the window opens through XWayland.

/// Call it before the first window opens. It does nothing where there is Vulkan, or no X server.
#[cfg(target_os = "linux")]
pub fn prepare() -> Option<()> {
    use kiss3d::context::Context;
    use wgpu::hal::Instance as _;
    use wgpu::rwh::{DisplayHandle, XlibDisplayHandle};

    let adapter_of =
        |instance: &wgpu::Instance| pollster::block_on(instance.request_adapter(&Default::default())).ok();
    let vulkan = wgpu::InstanceDescriptor {
        backends: wgpu::Backends::VULKAN,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    if Context::is_initialized()
        || std::env::var_os("DISPLAY").is_none()
        || adapter_of(&wgpu::Instance::new(vulkan)).is_some()
    {
        return None;
    }
    for name in ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        // SAFETY: no driver has started a thread yet, and ours read the environment only through the
        // standard library, which locks it.
        unsafe { std::env::remove_var(name) };
    }
    // SAFETY: a handle with no pointer stands for the default display, and borrows nothing.
    let instance = unsafe {
        let own = wgpu::hal::gles::Instance::init(&wgpu::hal::InstanceDescriptor {
            name: "Forcelab",
            flags: Default::default(),
            memory_budget_thresholds: Default::default(),
            backend_options: Default::default(),
            telemetry: None,
            display: Some(DisplayHandle::borrow_raw(XlibDisplayHandle::new(None, 0).into())),
        });
        // Made so, it does not insist that a window's display is the very same connection.
        wgpu::Instance::from_hal::<wgpu::hal::api::Gles>(own.ok()?)
    };
    let adapter = adapter_of(&instance)?;
    let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).ok()?;
    Context::init(instance, device, queue, adapter, wgpu::TextureFormat::Rgba8Unorm);
    Some(())
}

/// Other systems need no display handle.
#[cfg(not(target_os = "linux"))]
pub fn prepare() -> Option<()> {
    None
}
