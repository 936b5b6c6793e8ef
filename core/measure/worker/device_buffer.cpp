#include "core/measure/worker/device_buffer.h"

#include "core/base/text.h"
#include "core/measure/elements.h"

#include <fmt/core.h>

#include <algorithm>

namespace ks {
namespace {

constexpr std::uint64_t guardBytes = 64 << 10;

/// For a float a signalling NaN: reading it spoils the result, and adding to it changes it.
std::string guardElement(ElementType type, std::size_t number)
{
    std::uint64_t bits = 0xc3c3c3c3c3c3c3c3;
    switch (type) {
    case ElementType::F64: bits = 0x7ff4000000000001; break;
    case ElementType::F32: bits = 0x7fa00001; break;
    case ElementType::F16: bits = 0x7d01; break;
    case ElementType::BF16: bits = 0x7f81; break;
    default: break;
    }
    bits += number % 32;
    return {reinterpret_cast<const char*>(&bits), sizeOf(type)};
}

/// Empty where the buffer starts as poison or zeros, which need no copy.
std::string initialElements(const Buffer& buffer)
{
    if (buffer.data) {
        std::string elements(buffer.data.bytes());
        elements.resize(buffer.bytes());
        return elements;
    }
    if (buffer.fill) {
        const std::string element = scalarBytes({buffer.type, *buffer.fill});
        return element.find_first_not_of('\0') == std::string::npos ? std::string() : repeated(element, buffer.length);
    }
    if (buffer.role == BufferRole::In || buffer.role == BufferRole::InOut)
        return randomElements(buffer.type, buffer.length, buffer.seed, buffer.modulo);
    return {};
}

} // namespace

std::uint8_t poisonOf(ElementType type, std::size_t pass)
{
    if (isFloat(type))
        return 0xff;
    return pass == 0 ? 0xa5 : 0x5a;
}

DeviceBuffer::DeviceBuffer(Device& device, Buffer buffer, std::size_t number)
    : m_device(device), m_buffer(std::move(buffer)), m_memory(device.allocate(m_buffer.bytes(), guardBytes)),
      m_paint(repeated(guardElement(m_buffer.type, number), guardBytes / sizeOf(m_buffer.type))),
      m_guardsRead{m_paint, m_paint}
{
    if (const std::string initial = initialElements(m_buffer); !initial.empty()) {
        m_initial = device.allocate(initial.size(), 0);
        device.write({m_initial.get(), 0, initial.size()}, initial.data());
    }
    paintGuards();
    reset(contents());
}

Region DeviceBuffer::contents() const
{
    return {memory(), guardBytes, m_buffer.bytes()};
}

std::array<Region, 2> DeviceBuffer::guards() const
{
    return {{{memory(), 0, guardBytes}, {memory(), guardBytes + m_buffer.bytes(), guardBytes}}};
}

void DeviceBuffer::reset(Region place, std::size_t pass)
{
    if (m_initial)
        m_device.copy(place, {m_initial.get(), 0, place.bytes});
    else if (place.bytes > 0)
        m_device.fill(place, m_buffer.isPoisoned() ? poisonOf(m_buffer.type, pass) : 0);
}

bool DeviceBuffer::repair()
{
    if (m_buffer.length == 0)
        return false;
    std::string before(m_buffer.bytes(), '\0');
    std::string after = before;
    m_device.read(contents(), before.data());
    reset(contents());
    m_device.read(contents(), after.data());
    m_device.finish();
    return before != after;
}

void DeviceBuffer::paintGuards()
{
    for (const Region& guard : guards())
        m_device.write(guard, m_paint.data());
}

void DeviceBuffer::readGuards()
{
    for (std::size_t side = 0; side < m_guardsRead.size(); ++side)
        m_device.read(guards()[side], m_guardsRead[side].data());
}

std::optional<std::string> DeviceBuffer::overrun()
{
    const auto size = static_cast<std::int64_t>(sizeOf(m_buffer.type));
    for (std::size_t side = 0; side < m_guardsRead.size(); ++side) {
        if (m_guardsRead[side] == m_paint)
            continue;
        paintGuards();
        const std::int64_t byte = std::ranges::mismatch(m_paint, m_guardsRead[side]).in1 - m_paint.begin();
        const auto start = static_cast<std::int64_t>(guards()[side].offset - guardBytes);
        return fmt::format("the kernel writes {} of {}: at index {}, where it has {}",
                           side == 0 ? "before the start" : "past the end", m_buffer.name, start / size + byte / size,
                           countOf(m_buffer.length, "element"));
    }
    return std::nullopt;
}

DeviceBuffers BufferPool::acquire(Device& device, std::span<const Buffer> buffers)
{
    checkMemory(buffers, device.info());
    std::vector<std::string> keys;
    for (const Buffer& buffer : buffers)
        keys.push_back(fmt::format("{} {}", keys.size(), canonicalBytes(buffer)));
    std::erase_if(m_buffers, [&](const auto& held) {
        return held.second.use_count() == 1 && std::ranges::count(keys, held.first) == 0;
    });

    DeviceBuffers acquired;
    for (std::size_t index = 0; index < buffers.size(); ++index) {
        if (!m_buffers.contains(keys[index]))
            m_buffers.emplace(keys[index], std::make_shared<DeviceBuffer>(device, buffers[index], index));
        acquired.push_back(m_buffers.at(keys[index]));
    }
    return acquired;
}

} // namespace ks
