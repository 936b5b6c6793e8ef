#pragma once

#include "app/gui/common/theme.h"
#include "core/measure/measurement.h"
#include "core/workspace/document.h"

namespace ks::gui {

struct Fact {
    QString name; ///< Empty for a sentence that spans the line.
    QString value;
    std::optional<Tone> tone;
};

struct FactGroup {
    QString title;
    QList<Fact> facts;
};

/// The config's values, its launch, its derived values and the rules that it breaks. May be slow.
QList<FactGroup> configFacts(const Document& document, const Config& config);
FactGroup measurementFacts(const Measurement& measurement);
/// With the users' text escaped.
QString factsAsHtml(const QList<FactGroup>& groups, const QPalette& palette);

} // namespace ks::gui
