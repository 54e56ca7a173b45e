#pragma once

#include <QThreadPool>
#include <QTimer>

#include <memory>

namespace volery {

class Document;
class RecoveryFile;

/// Keeps a recovery file for as long as the document is modified, and writes it on a thread of its
/// own. The destructor removes the file, so only a crash or a kill leaves it behind.
class Autosave : public QObject {
    Q_OBJECT

public:
    Autosave(Document& document, QObject* parent);
    ~Autosave() override;

    /// Goes on with `file` in place of its own, once the document has opened what it holds. If that
    /// fails, the file is left as it is.
    void inherit(std::unique_ptr<RecoveryFile> file);

signals:
    void failed(const QString& text);

private:
    struct WriterState;

    void follow();
    void takeOver();
    void write();

    const Document& document_;
    std::unique_ptr<RecoveryFile> inherited_;
    std::unique_ptr<WriterState> writer_; ///< Used only on `thread_`.
    bool hasFile_ = false;
    QTimer due_;
    QThreadPool thread_;
};

} // namespace volery
