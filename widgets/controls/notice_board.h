#pragma once

#include <QWidget>

namespace volery {

/// Messages that float over the top of a widget, and do not block the user.
class NoticeBoard : public QWidget {
public:
    explicit NoticeBoard(QWidget* over);

    /// These two stay until they are dismissed.
    void warn(const QString& text);
    void reportFailure(const QString& text);

    /// A passing message, which replaces the last of its kind and disappears after a while.
    void mention(const QString& text);

    void clear();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* post(const QString& text, const char* role);
    void dismiss(QWidget* notice);
    void place();

    QList<QWidget*> notices_;
    QWidget* mention_ = nullptr;
};

} // namespace volery
