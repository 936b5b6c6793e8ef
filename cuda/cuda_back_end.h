#pragma once

#include "cuda/compiler.h"
#include "cuda/cuda_device.h"
#include "cuda/device_list.h"
#include "cuda/toolkit.h"

namespace ks {

class CudaBackEnd : public BackEnd {
public:
    std::string name() const override { return "cuda"; }

    /// Empty without a toolkit; the first request that needs one says so.
    std::string compilerVersion() override
    try {
        return cuda::Toolkit::get().compilerVersion();
    } catch (const Error&) {
        return {};
    }

    DeviceList listDevices() override { return cuda::listDevices(); }
    Compiled compile(const CompileRequest& request) override { return cuda::compile(request); }

    std::unique_ptr<Device> open(const OpenDevice& request) override
    {
        return cuda::openDevice(listDevices().devices.at(request.index), request.eventTimer);
    }
};

} // namespace ks
