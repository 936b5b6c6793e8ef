#include "core/mapping/message_reader.h"

#include <fmt/core.h>
#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/text_format.h>
#include <options.pb.h>

#include <sstream>

namespace ks {
namespace {

namespace pb = google::protobuf;

class MessageReader : pb::io::ErrorCollector {
public:
    MessageReader(const std::string& contents, std::string file) : m_contents(contents), m_file(std::move(file)) {}

    MessageReading read(pb::Message& message, Encoding encoding) &&
    {
        pb::TextFormat::ParseInfoTree lines;
        pb::TextFormat::Parser parser;
        parser.AllowPartialMessage(true);
        parser.RecordErrorsTo(this);
        parser.WriteLocationsTo(&lines);
        m_reading.isParsed = encoding == Encoding::Text ? parser.ParseFromString(m_contents, &message)
                                                        : message.ParsePartialFromString(m_contents);
        if (m_reading.isParsed)
            check(message, &lines, {});
        else if (m_reading.faults.empty())
            m_reading.faults.emplace_back("these bytes are no mapping options, or they are cut short",
                                          SourceLocation{m_file});
        return std::move(m_reading);
    }

private:
    void AddError(int line, int column, const std::string& message) override
    {
        m_reading.reached = {line, column};
        Error fault(message, {m_file, line + 1});
        if (const std::string_view opening = "Unknown enumeration value of \""; message.starts_with(opening))
            fault = unknownStrategy(message.substr(opening.size(), message.find('"', opening.size()) - opening.size()),
                                    lineOfLastStrategy(line));
        m_reading.faults.push_back(fault);
    }

    /// The parser blames the token after an unknown value, which is mostly on the next line.
    int lineOfLastStrategy(int blamedLine) const
    {
        int found = 0;
        std::istringstream lines(m_contents);
        std::string text;
        for (int line = 1; line <= blamedLine + 1 && std::getline(lines, text); ++line)
            found = text.find("fusion_strategy") == text.npos ? found : line;
        return found;
    }

    Error unknownStrategy(const std::string& name, int line = 0) const
    {
        return Error(unknownFusionStrategyMessage(name), {m_file, line});
    }

    void check(const pb::Message& message, const pb::TextFormat::ParseInfoTree* lines, const std::string& prefix,
               int line = 0)
    {
        const pb::Reflection& reflection = *message.GetReflection();
        const pb::Descriptor& type = *message.GetDescriptor();
        const auto fault = [&](const std::string& cause) {
            m_reading.faults.emplace_back(cause, SourceLocation{m_file, line});
        };

        const pb::UnknownFieldSet& unknown = reflection.GetUnknownFields(message);
        for (int index = 0; index < unknown.field_count(); ++index) {
            const pb::UnknownField& field = unknown.field(index);
            const pb::FieldDescriptor* known = type.FindFieldByNumber(field.number());
            if (known && known->enum_type() && field.type() == pb::UnknownField::TYPE_VARINT)
                m_reading.faults.push_back(unknownStrategy(std::to_string(field.varint())));
            else
                fault(fmt::format("mapping options have no field {}{} of this type", prefix, field.number()));
        }
        for (int index = 0; index < type.field_count(); ++index) {
            const pb::FieldDescriptor* field = type.field(index);
            if (field->is_required() && !reflection.HasField(message, field)) {
                fault(fmt::format("the field {}{} is missing", prefix, field->name()));
            } else if (field->message_type() && reflection.HasField(message, field)) {
                check(reflection.GetMessage(message, field), lines ? lines->GetTreeForNested(field, -1) : nullptr,
                      prefix + field->name() + ".", lines ? lines->GetLocation(field, -1).line + 1 : 0);
            }
        }
        if (const auto* sizes = dynamic_cast<const wire::Sizes*>(&message); sizes && sizes->has_z() && !sizes->has_y())
            fault(fmt::format("{0}z is given without {0}y", prefix));
    }

    const std::string& m_contents;
    std::string m_file;
    MessageReading m_reading;
};

} // namespace

bool MessageReading::isCloserThan(const MessageReading& other) const
{
    if (isParsed != other.isParsed)
        return isParsed;
    return isParsed ? faults.size() < other.faults.size() : reached > other.reached;
}

MessageReading readMessage(pb::Message& message, const std::string& contents, Encoding encoding,
                           const std::filesystem::path& file)
{
    return MessageReader(contents, file).read(message, encoding);
}

} // namespace ks
