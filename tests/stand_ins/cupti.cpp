#include "tests/stand_ins/scenario.h"

#include <cupti.h>

#include <algorithm>
#include <cstring>
#include <thread>
#include <utility>
#include <vector>

using namespace ks::stand_in;

struct CUpti_Subscriber_st {
    CUpti_CallbackFunc callback = nullptr;
    void* data = nullptr;
    bool hearsLaunches = false;
};

namespace {

#if CUDA_VERSION >= 13000
using Record = CUpti_ActivityKernel10;
#else
using Record = CUpti_ActivityKernel9;
#endif

CUpti_Subscriber_st subscriber;
CUpti_BuffersCallbackRequestFunc requestBuffer = nullptr;
CUpti_BuffersCallbackCompleteFunc completeBuffer = nullptr;
bool enabled = false;
std::vector<Record> records;
std::size_t unfinished = 0;
std::size_t dropped = 0;

void onLaunch(std::uint32_t correlation)
{
    unfinished += enabled;
    for (const CUpti_ApiCallbackSite site : {CUPTI_API_ENTER, CUPTI_API_EXIT}) {
        const CUpti_CallbackData call{.callbackSite = site, .correlationId = correlation};
        if (subscriber.hearsLaunches)
            subscriber.callback(subscriber.data, CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx,
                                &call);
    }
}

void onFinish(std::uint32_t correlation, std::uint64_t start, std::uint64_t end)
{
    static int count = 0;
    if (!enabled)
        return;
    ++count;
    if (scenarioHas("unfinished") && count == 9)
        return;
    --unfinished;
    if (scenarioHas("drops") && count % 5 == 0) {
        ++dropped;
        return;
    }
    Record& record = records.emplace_back();
    record.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL;
    record.correlationId = correlation;
    if (scenarioHas("blind") || (scenarioHas("goes-blind") && count > 8) || (scenarioHas("zeros") && count % 7 == 0))
        return;
    record.start = start;
    record.end = end;
}

void deliver()
{
    constexpr std::size_t recordsInABuffer = 16;
    for (std::size_t first = 0; first < records.size(); first += recordsInABuffer) {
        std::uint8_t* buffer = nullptr;
        std::size_t size = 0;
        std::size_t mostRecords = 1;
        requestBuffer(&buffer, &size, &mostRecords);
        const std::size_t bytes = std::min(recordsInABuffer, records.size() - first) * sizeof(Record);
        require(reinterpret_cast<std::uintptr_t>(buffer) % 8 == 0, "a buffer must be aligned to 8 bytes");
        require(size >= bytes && mostRecords == 0, "a buffer is too small");
        std::memcpy(buffer, &records[first], bytes);
        completeBuffer(nullptr, 0, buffer, size, bytes);
    }
    records.clear();
}

} // namespace

CUptiResult cuptiGetResultString(CUptiResult result, const char** text)
{
    *text =
        result == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES ? "CUPTI_ERROR_INSUFFICIENT_PRIVILEGES" : "CUPTI_ERROR_UNKNOWN";
    return CUPTI_SUCCESS;
}

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle* handle, CUpti_CallbackFunc callback, void* data)
{
    require(tracing().driverStarted, "CUPTI needs cuInit first");
    if (scenarioHas("held") || subscriber.callback)
        return CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED;
    subscriber = {callback, data};
    *handle = &subscriber;
    tracing().launched = onLaunch;
    tracing().finished = onFinish;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiUnsubscribe(CUpti_SubscriberHandle handle)
{
    require(handle == &subscriber && !enabled && records.empty(), "disable and flush before unsubscribing");
    subscriber = {};
    return CUPTI_SUCCESS;
}

CUptiResult cuptiEnableCallback(std::uint32_t enable, CUpti_SubscriberHandle handle, CUpti_CallbackDomain domain,
                                CUpti_CallbackId id)
{
    require(handle == &subscriber, "callbacks need a subscriber");
    if (domain == CUPTI_CB_DOMAIN_DRIVER_API && id == CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx)
        subscriber.hearsLaunches = enable != 0;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc request,
                                           CUpti_BuffersCallbackCompleteFunc complete)
{
    require(subscriber.callback, "subscribe first, to learn whether another tool holds CUPTI");
    requestBuffer = request;
    completeBuffer = complete;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind)
{
    require(requestBuffer, "register the buffers' callbacks before enabling");
    require(kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, "other kinds disturb the kernels");
    enabled = !scenarioHas("refused");
    return enabled ? CUPTI_SUCCESS : CUPTI_ERROR_INSUFFICIENT_PRIVILEGES;
}

CUptiResult cuptiActivityDisable(CUpti_ActivityKind)
{
    enabled = false;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityFlushAll(std::uint32_t flag)
{
    static int flushes = 0;
    require(requestBuffer, "register the buffers' callbacks before flushing");
    require(unfinished == 0 || scenarioHas("unfinished"), "a flush does not wait for the device; synchronise first");
    if (scenarioHas("late"))
        std::reverse(records.begin(), records.end());
    const bool withheld = unfinished > 0 || (scenarioHas("late") && ++flushes % 2 == 1);
    if (!withheld || flag == CUPTI_ACTIVITY_FLAG_FLUSH_FORCED)
        std::thread(deliver).join();
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNextRecord(std::uint8_t* buffer, std::size_t validBytes, CUpti_Activity** record)
{
    std::uint8_t* next = *record ? reinterpret_cast<std::uint8_t*>(*record) + sizeof(Record) : buffer;
    if (next >= buffer + validBytes)
        return CUPTI_ERROR_MAX_LIMIT_REACHED;
    *record = reinterpret_cast<CUpti_Activity*>(next);
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext, std::uint32_t, std::size_t* count)
{
    *count = std::exchange(dropped, 0);
    return CUPTI_SUCCESS;
}
