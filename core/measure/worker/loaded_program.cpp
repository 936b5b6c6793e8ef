#include "core/measure/worker/loaded_program.h"

#include <fmt/core.h>

namespace ks {

LoadedProgram::LoadedProgram(Device& device, const Program& program, const Compiled& compiled, DeviceBuffers buffers,
                             TraceBuffer trace)
    : m_device(device), m_buffers(std::move(buffers))
{
    std::vector<Buffer> described;
    for (const auto& each : m_buffers) {
        described.push_back(each->buffer());
        m_places.push_back(each->contents());
        const bool isNull = each->buffer().role == BufferRole::Trace && trace == TraceBuffer::Null;
        m_passed.push_back(isNull ? nullptr : each->memory());
    }
    for (const Launch& launch : program.launches)
        checkArguments(launch, kernelOf(launch, compiled), described);
    m_executable = device.load(program, compiled, m_passed);

    for (std::size_t index = 0; index < described.size(); ++index) {
        const Buffer& buffer = described[index];
        const auto lowered = compiled.loweredSymbols.find(buffer.symbol);
        if (lowered == compiled.loweredSymbols.end())
            continue;
        const Region variable = m_executable->symbol(lowered->second);
        if (variable.bytes < buffer.bytes()) {
            refuse(fmt::format("{} has {} bytes, but the device variable '{}' holds {}", buffer.name, buffer.bytes(),
                               buffer.symbol, variable.bytes));
        }
        m_places[index] = {variable.memory, variable.offset, buffer.bytes()};
        m_buffers[index]->reset(m_places[index]);
    }
}

bool LoadedProgram::mayChange(std::size_t buffer) const
{
    return m_passed[buffer] && (m_restoresInputs || m_buffers[buffer]->buffer().role != BufferRole::In);
}

void LoadedProgram::resetInputs()
{
    for (std::size_t index = 0; index < m_buffers.size(); ++index) {
        if (m_buffers[index]->buffer().role == BufferRole::In)
            m_buffers[index]->reset(m_places[index]);
    }
}

bool LoadedProgram::repairInputs()
{
    bool changed = false;
    for (const auto& each : m_buffers)
        changed |= each->buffer().role == BufferRole::In && each->repair();
    return changed;
}

void LoadedProgram::runChecked(std::size_t pass)
{
    for (std::size_t index = 0; index < m_buffers.size(); ++index) {
        if (mayChange(index))
            m_buffers[index]->reset(m_places[index], pass);
    }
    m_executable->enqueue();
    m_checkedLaunchTime = Milliseconds(checkGuards().back().milliseconds.value_or(0));
}

std::vector<Reading> LoadedProgram::checkGuards()
{
    for (const auto& each : m_buffers)
        each->readGuards();
    std::vector<Reading> readings = m_device.finish();

    std::optional<std::string> first;
    for (const auto& each : m_buffers) {
        if (std::optional<std::string> overrun = each->overrun(); !first)
            first = std::move(overrun);
    }
    if (first)
        throw Overrun(*first);
    return readings;
}

void LoadedProgram::read(std::size_t buffer, std::string& elements)
{
    elements.resize(m_places[buffer].bytes);
    if (!elements.empty())
        m_device.read(m_places[buffer], elements.data());
    m_device.finish();
}

std::vector<Reading> LoadedProgram::time(std::size_t count, bool cold)
{
    for (std::size_t launch = 0; launch < count; ++launch) {
        for (std::size_t index = 0; index < m_buffers.size(); ++index) {
            if (mayChange(index) && !m_buffers[index]->buffer().isPoisoned())
                m_buffers[index]->reset(m_places[index]);
        }
        if (cold)
            m_device.evict(m_passed);
        m_executable->enqueue();
    }
    return m_device.finish();
}

} // namespace ks
