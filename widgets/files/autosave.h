#pragma once

#include <QThreadPool>
#include <QTimer>

#include <functional>
#include <memory>

namespace volery {

class Document;
class RecoveryFile;

/// Keeps a recovery file for as long as the document is modified, and writes it on a thread of its
/// own. The destructor removes the file, so only a crash or a kill leaves it behind.
class Autosave : public QObject {
public:
    Autosave(Document& document, QObject* parent);
    ~Autosave() override;

    /// Asks about each recovery file that a crash has left, until the user takes one. That is
    /// opened if `mayOpen` agrees. None is deleted unless the user says so.
    void offerAbandonedWork(QWidget& window, const std::function<bool()>& mayOpen);

private:
    struct WriterState;

    void follow();
    void takeOver();
    void write();

    Document& document_;
    std::unique_ptr<RecoveryFile> recovered_; ///< Replaces its own once the document has opened it.
    std::unique_ptr<WriterState> writer_;     ///< Used only on `thread_`.
    bool hasFile_ = false;
    QTimer due_;
    QThreadPool thread_;
};

} // namespace volery
