#pragma once

#include <QDockWidget>

namespace volery {

/// A dock with a slim, quiet title bar, or none while a tab names it.
class Dock : public QDockWidget {
    Q_OBJECT

public:
    /// `name` is what its place is remembered by.
    Dock(const QString& name, const QString& title, QWidget* contents);

    /// Whether it lies behind another tab. Qt moves such a dock out of the window, but takes it for
    /// visible, and so would give it the keyboard.
    bool isCovered() const;

private:
    void fitTitle();

    QWidget* caption_;
};

} // namespace volery
