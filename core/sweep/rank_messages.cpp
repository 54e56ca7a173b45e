#include "volery/sweep/rank_messages.h"

#include "volery/base/error.h"

#include <QDataStream>
#include <QIODevice>

namespace volery {
namespace {

/// Writes or reads a message, so that its fields are listed only once.
class Archive {
public:
    Archive(QByteArray& bytes, QIODevice::OpenMode mode)
        : stream_(&bytes, mode)
        , isReading_(mode == QIODevice::ReadOnly)
    {
    }

    template <typename... Parts>
    void operator()(Parts&... parts)
    {
        (pass(parts), ...);
    }

    bool isSound() const { return stream_.status() == QDataStream::Ok; }

private:
    template <typename Wire, typename Member>
    void passAs(Member& member)
    {
        if (Wire wire{}; isReading_) {
            stream_ >> wire;
            member = wire;
        } else {
            stream_ << Wire(member);
        }
    }

    void pass(bool& flag) { passAs<bool>(flag); }
    void pass(double& number) { passAs<double>(number); }
    void pass(std::int64_t& number) { passAs<qint64>(number); }

    void pass(std::string& text)
    {
        QByteArray bytes = QByteArray::fromStdString(text);
        passAs<QByteArray>(bytes);
        text = bytes.toStdString();
    }

    template <typename Element>
    void pass(std::vector<Element>& list)
    {
        std::int64_t count = std::ssize(list);
        pass(count);
        list.resize(count);
        for (Element& element : list)
            pass(element);
    }

    void pass(RunReport& runReport)
    {
        std::string line = toLine(runReport.result);
        (*this)(line, runReport.agentSteps, runReport.stepSeconds, runReport.warnings);
        if (const auto result = parseResult(line))
            runReport.result = *result;
        else
            stream_.setStatus(QDataStream::ReadCorruptData);
    }

    void pass(RankStart& rankStart)
    {
        std::string folder = rankStart.folder.string();
        (*this)(folder, rankStart.shareOfRuns);
        rankStart.folder = folder;
    }

    void pass(RankReport& report)
    {
        (*this)(report.runReports, report.wanted, report.isLast, report.wasInterrupted,
                report.failure);
    }

    void pass(RankReply& reply) { (*this)(reply.runs, reply.areLast, reply.stop); }

    QDataStream stream_;
    bool isReading_;
};

} // namespace

template <typename Message>
std::string packed(const Message& message)
{
    QByteArray bytes;
    Message copy = message;
    Archive(bytes, QIODevice::WriteOnly)(copy);
    return bytes.toStdString();
}

template <typename Message>
Message unpacked(const std::string& text)
{
    QByteArray bytes = QByteArray::fromStdString(text);
    Archive archive(bytes, QIODevice::ReadOnly);
    Message message;
    archive(message);
    if (!archive.isSound())
        throw RunError("The ranks do not understand each other. Are all the same Volery?");
    return message;
}

template std::string packed(const RankStart&);
template std::string packed(const RankReport&);
template std::string packed(const RankReply&);
template RankStart unpacked(const std::string&);
template RankReport unpacked(const std::string&);
template RankReply unpacked(const std::string&);

} // namespace volery
