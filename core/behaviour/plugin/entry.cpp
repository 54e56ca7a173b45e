// Linked into every behaviour plugin, so that a model's own sources need neither Qt nor moc.

#include "volery/behaviour/behaviour.h"
#include "volery/behaviour/loader/plugin_interface.h"

#include <QObject>

namespace volery {

class PluginEntry : public QObject, public PluginInterface {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID VOLERY_PLUGIN_IID)
    Q_INTERFACES(volery::PluginInterface)

public:
    const Behaviour& behaviour() const override { return pluginBehaviour(); }
};

} // namespace volery

#include "entry.moc"
