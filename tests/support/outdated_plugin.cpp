#include <QObject>

#include <cstdlib>

/// A plugin for an interface that Volery does not have. Running any of its code is fatal.
class Outdated : public QObject {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "org.volery.Behaviour/0")

public:
    Outdated() { std::abort(); }
};

#include "outdated_plugin.moc"
