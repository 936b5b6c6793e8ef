#include "core/base/error.h"
#include "cuda/timer.h"
#include "cuda/toolkit.h"

#include <cupti.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

namespace ks::cuda {
namespace {

/// Later versions of the record begin with the same fields.
using KernelRecord = CUpti_ActivityKernel9;

constexpr std::size_t bufferWords = 32 << 10; // Of 8 bytes, as records must be so aligned.
constexpr int mostFlushes = 3;

struct Cupti {
    SharedLibrary library = Toolkit::get().load("cupti");

    LIBRARY_FUNCTION(cuptiGetResultString);
    LIBRARY_FUNCTION(cuptiSubscribe);
    LIBRARY_FUNCTION(cuptiUnsubscribe);
    LIBRARY_FUNCTION(cuptiEnableCallback);
    LIBRARY_FUNCTION(cuptiActivityRegisterCallbacks);
    LIBRARY_FUNCTION(cuptiActivityEnable);
    LIBRARY_FUNCTION(cuptiActivityDisable);
    LIBRARY_FUNCTION(cuptiActivityFlushAll);
    LIBRARY_FUNCTION(cuptiActivityGetNextRecord);
    LIBRARY_FUNCTION(cuptiActivityGetNumDroppedRecords);

    void require(CUptiResult result) const
    {
        if (result == CUPTI_SUCCESS)
            return;
        if (result == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED)
            throw Error("another tool holds CUPTI");
        const char* name = nullptr;
        cuptiGetResultString(result, &name);
        throw Error(fmt::format("CUPTI answers {}", name ? name : "with an unknown error"));
    }
};

const Cupti& cupti()
{
    static const Cupti library;
    return library;
}

/// CUPTI's own thread delivers here, through callbacks that take no pointer of ours.
struct Delivered {
    std::mutex mutex;
    std::map<std::uint32_t, std::uint64_t> nanoseconds; ///< By correlation ID; 0 where the record has no times.
} delivered;

void CUPTIAPI lendBuffer(std::uint8_t** buffer, std::size_t* size, std::size_t* mostRecords)
{
    *buffer = reinterpret_cast<std::uint8_t*>(new (std::nothrow) std::uint64_t[bufferWords]);
    *size = *buffer ? bufferWords * sizeof(std::uint64_t) : 0;
    *mostRecords = 0;
}

void CUPTIAPI takeBuffer(CUcontext, std::uint32_t, std::uint8_t* buffer, std::size_t, std::size_t validSize)
{
    const std::lock_guard lock(delivered.mutex);
    CUpti_Activity* record = nullptr;
    while (validSize > 0 && cupti().cuptiActivityGetNextRecord(buffer, validSize, &record) == CUPTI_SUCCESS) {
        if (record->kind != CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL)
            continue;
        const auto* kernel = reinterpret_cast<const KernelRecord*>(record);
        delivered.nanoseconds[kernel->correlationId] =
            kernel->start != 0 && kernel->end > kernel->start ? kernel->end - kernel->start : 0;
    }
    delete[] reinterpret_cast<std::uint64_t*>(buffer);
}

class CuptiTimer : public Timer {
public:
    CuptiTimer() { cupti().require(cupti().cuptiSubscribe(&m_subscriber, onLaunch, this)); }

    ~CuptiTimer() override
    {
        if (m_enabled) {
            cupti().cuptiActivityDisable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
            cupti().cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
        }
        cupti().cuptiUnsubscribe(m_subscriber);
    }

    /// Apart from the constructor, so that a failure here unsubscribes.
    void enable()
    {
        cupti().require(cupti().cuptiEnableCallback(1, m_subscriber, CUPTI_CB_DOMAIN_DRIVER_API,
                                                    CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx));
        cupti().require(cupti().cuptiActivityRegisterCallbacks(lendBuffer, takeBuffer));
        cupti().require(cupti().cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL));
        m_enabled = true;
    }

    void start() override { m_launches.clear(); }
    void stop() override { m_groups.push_back(m_launches); }

    std::vector<std::optional<float>> collect() override
    {
        const std::vector<Group> groups = std::exchange(m_groups, {});
        if (groups.empty())
            return {};
        // A flush holds back a buffer with an unfinished record. One that never finishes must not block the rest.
        for (int flush = 1; flush <= mostFlushes && !std::ranges::all_of(groups, hasArrived); ++flush)
            cupti().cuptiActivityFlushAll(flush == mostFlushes ? CUPTI_ACTIVITY_FLAG_FLUSH_FORCED : 0);
        // A dropped record shows as a launch without one. Reading the count clears it.
        std::size_t dropped = 0;
        cupti().cuptiActivityGetNumDroppedRecords(nullptr, 0, &dropped);

        const std::lock_guard lock(delivered.mutex);
        std::vector<std::optional<float>> times(groups.size());
        std::ranges::transform(groups, times.begin(), millisecondsOf);
        delivered.nanoseconds.clear();
        return times;
    }

private:
    /// The correlation IDs of a group's launches.
    using Group = std::vector<std::uint32_t>;

    /// Runs on the thread that launches.
    static void CUPTIAPI onLaunch(void* timer, CUpti_CallbackDomain domain, CUpti_CallbackId, const void* data)
    {
        const auto* call = static_cast<const CUpti_CallbackData*>(data);
        if (domain == CUPTI_CB_DOMAIN_DRIVER_API && call->callbackSite == CUPTI_API_ENTER)
            static_cast<CuptiTimer*>(timer)->m_launches.push_back(call->correlationId);
    }

    static bool hasArrived(const Group& group)
    {
        const std::lock_guard lock(delivered.mutex);
        return std::ranges::all_of(group, [](std::uint32_t launch) { return delivered.nanoseconds.contains(launch); });
    }

    static std::optional<float> millisecondsOf(const Group& group)
    {
        double total = 0;
        for (const std::uint32_t launch : group) {
            if (delivered.nanoseconds[launch] == 0)
                return std::nullopt;
            total += static_cast<double>(delivered.nanoseconds[launch]);
        }
        return group.empty() ? std::nullopt : std::optional(static_cast<float>(total / 1e6));
    }

    CUpti_SubscriberHandle m_subscriber = nullptr;
    bool m_enabled = false;
    Group m_launches;
    std::vector<Group> m_groups;
};

} // namespace

std::unique_ptr<Timer> makeCuptiTimer()
{
    auto timer = std::make_unique<CuptiTimer>();
    timer->enable();
    return timer;
}

} // namespace ks::cuda
