#pragma once

#include "core/measure/worker/back_end.h"

namespace ks {

/// The byte that fills an output before a checked launch. For a float it makes NaN; integers get one for each pass.
std::uint8_t poisonOf(ElementType type, std::size_t pass);

/// One of a job's buffers on the device, between two guard bands, with a spare copy of what it starts as.
class DeviceBuffer {
public:
    /// Buffers with different `number`s have different guards, so that copying one's into another's shows.
    DeviceBuffer(Device& device, Buffer buffer, std::size_t number);

    const Buffer& buffer() const { return m_buffer; }
    Memory* memory() const { return m_memory.get(); }
    Region contents() const;

    /// Puts the starting value, or else poison, in `place`: its contents, or the variable that stands for them.
    void reset(Region place, std::size_t pass = 0);
    /// Resets the contents if they have changed, and says whether they had.
    bool repair();

    void readGuards();
    /// Once the device has finished readGuards(): what a kernel did to them, if anything. They are painted again.
    std::optional<std::string> overrun();

private:
    std::array<Region, 2> guards() const;
    void paintGuards();

    Device& m_device;
    Buffer m_buffer;
    std::unique_ptr<Memory> m_memory;
    std::unique_ptr<Memory> m_initial; ///< Null where it starts as poison or zeros.
    std::string m_paint;
    std::array<std::string, 2> m_guardsRead;
};

using DeviceBuffers = std::vector<std::shared_ptr<DeviceBuffer>>;

/// Keeps buffers on the device from one config to the next.
class BufferPool {
public:
    /// Frees the buffers that nobody holds and this job does not want, then makes those that are missing.
    DeviceBuffers acquire(Device& device, std::span<const Buffer> buffers);
    void clear() { m_buffers.clear(); }

private:
    std::map<std::string, std::shared_ptr<DeviceBuffer>> m_buffers;
};

} // namespace ks
