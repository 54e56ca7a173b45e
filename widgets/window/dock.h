#pragma once

#include <QDockWidget>

namespace volery {

/// A dock with a slim, quiet title bar, or none while a tab names it.
class Dock : public QDockWidget {
public:
    /// `name` is what its place is remembered by.
    Dock(const QString& name, const QString& title, QWidget* contents);

private:
    void fitTitle();

    QWidget* caption_;
};

} // namespace volery
