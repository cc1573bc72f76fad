//! Prints the nanoseconds that each command takes, through our table and through ash's.

use std::hint::black_box;
use std::mem::transmute;

use ash::vk::{self, Handle};
use vulkan::*;

const CALLS: u64 = 1_000_000;

extern "C" {
    fn clock_gettime(clock: i32, time: &mut [i64; 2]) -> i32;
    fn take_total() -> u64;
}

fn thread_time() -> i64 {
    let mut time = [0; 2];
    unsafe { clock_gettime(3, &mut time) };
    time[0] * 1_000_000_000 + time[1]
}

#[inline(never)]
fn nanoseconds<T>(table: &T, call: impl Fn(&T)) -> f64 {
    let start = thread_time();
    for _ in 0..CALLS {
        // Neither side may keep its function's address, or the test of it, from the last call.
        call(black_box(table));
    }
    let taken = thread_time() - start;
    assert_eq!(unsafe { take_total() }, 3 * CALLS);
    taken as f64 / CALLS as f64
}

fn compare(what: &str, ours: impl Fn() -> f64, theirs: impl Fn() -> f64) {
    let (mut own, mut other) = (f64::MAX, f64::MAX);
    for _ in 0..200 {
        own = own.min(ours());
        other = other.min(theirs());
    }
    println!("{what}: {own} {other}");
}

fn main() {
    unsafe {
        let (device, commands): (VkDevice, VkCommandBuffer) = (transmute(1usize), transmute(1usize));
        let table = VkDeviceTable::load(device);
        let peer = ash::Device::load_with(
            |name| transmute(raw::vkGetDeviceProcAddr(device, name.as_ptr())),
            vk::Device::from_raw(1),
        );
        let peer_commands = vk::CommandBuffer::from_raw(1);
        let buffers: [VkBuffer; 2] = transmute([1u64; 2]);
        let peer_buffers = [vk::Buffer::from_raw(1); 2];

        compare(
            "numbers",
            || nanoseconds(&table, |t| t.vkCmdDraw(commands, 3, 1, 0, 0)),
            || nanoseconds(&peer, |t| t.cmd_draw(peer_commands, 3, 1, 0, 0)),
        );
        compare(
            "two slices",
            || nanoseconds(&table, |t| t.vkCmdBindVertexBuffers(commands, 0, &buffers, &[0, 3])),
            || nanoseconds(&peer, |t| t.cmd_bind_vertex_buffers(peer_commands, 0, &peer_buffers, &[0, 3])),
        );
        compare(
            "a builder and a result",
            || {
                nanoseconds(&table, |t| {
                    let info = VkBufferCreateInfo_Ref::new().size(3).pQueueFamilyIndices(&[0, 1]);
                    black_box(t.vkCreateBuffer(device, &info, None).unwrap());
                })
            },
            || {
                nanoseconds(&peer, |t| {
                    let info = vk::BufferCreateInfo::default().size(3).queue_family_indices(&[0, 1]);
                    black_box(t.create_buffer(&info, None).unwrap());
                })
            },
        );
    }
}
