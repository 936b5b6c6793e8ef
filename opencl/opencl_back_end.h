#pragma once

#include "core/measure/worker/back_end.h"
#include "opencl/context.h"

namespace ks {

class OpenClBackEnd : public BackEnd {
public:
    std::string name() const override { return "opencl"; }
    std::string compilerVersion() override { return {}; }
    DeviceList listDevices() override;
    Compiled compile(const CompileRequest& request) override;
    bool compilesAtLaunch(const CompileRequest& request) override;
    bool rehearse(const CompileRequest& request, const Compiled& compiled) override;
    std::unique_ptr<Device> open(const OpenDevice& request) override;

private:
    opencl::Context& contextOf(int index);

    std::map<int, opencl::Context> m_contexts;
};

} // namespace ks
