#pragma once

#include <QObject>
#include <QThreadPool>

#include <filesystem>
#include <optional>

namespace volery {

class Backdrop;
struct BackdropFile;
struct Scenario;

/// Keeps the pixels of a run's background picture. It reads the file on a thread of its own, and
/// again only if it is another or has been written since.
class BackdropLoader : public QObject {
    Q_OBJECT

public:
    BackdropLoader();

    /// Null until the picture has been read, and if there is none that can be.
    const std::shared_ptr<const Backdrop>&
    backdropOf(const std::shared_ptr<const Scenario>& scenario);

    /// Has a picture that could not be read tried again.
    void forgetFailure();

    bool isBusy() const { return isBusy_; }

signals:
    void loaded();
    void warned(const QString& text);

private:
    struct Source {
        std::string file;
        std::filesystem::file_time_type written;
        bool operator==(const Source&) const = default;
    };

    void load();
    void receive(const Source& source, const BackdropFile& read);

    std::weak_ptr<const Scenario> lastAskedFor_;
    Source wanted_;
    std::shared_ptr<const Backdrop> backdrop_;
    bool isBusy_ = false;
    QThreadPool thread_; ///< Last, so that its work ends before the rest goes.
};

} // namespace volery
