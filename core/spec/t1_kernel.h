#pragma once

#include "core/spec/kernel_spec.h"
#include "core/spec/t1_json.h"

// Each reads one part of a T1 file's KernelSpecification into a spec that has its dimensions.

namespace ks {

void readT1Source(const T1Node& kernel, KernelSpec& spec);
/// By Kernel Tuner's conventions where the file has a ProblemSize, else from GlobalSize and LocalSize.
void readT1Launch(const T1Node& kernel, KernelSpec& spec);
/// With ReferenceArguments, which give outputs their expected values.
void readT1Arguments(const T1Node& kernel, KernelSpec& spec);

/// A number, or a string of Python that may use ProblemSize.
Expression readT1Expression(const T1Node& node, const KernelSpec& spec);
/// The same for a count, which Kernel Tuner cuts to a whole number.
Expression readT1Size(const T1Node& node, const KernelSpec& spec);
/// A file that the node names, from the T1 file's folder or, as Kernel Tuner allows, the one above.
std::filesystem::path readT1Path(const T1Node& node, const KernelSpec& spec);

} // namespace ks
