<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-espalier">
    <comment>Espalier document</comment>
    <sub-class-of type="text/plain"/>
    <icon name="app.espalier"/>
    <glob pattern="*.espalier"/>
  </mime-type>
</mime-info>
