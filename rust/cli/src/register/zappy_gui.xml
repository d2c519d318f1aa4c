<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-zappy">
    <comment>Zappy recording</comment>
    <comment xml:lang="fr">Enregistrement de Zappy</comment>
    <icon name="zappy_gui"/>
    <glob pattern="*.zappy"/>
  </mime-type>
</mime-info>
