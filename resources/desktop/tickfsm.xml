<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/scxml+xml">
    <comment>SCXML state chart</comment>
    <sub-class-of type="application/xml"/>
    <icon name="tickfsm"/>
    <glob pattern="*.scxml"/>
    <root-XML namespaceURI="http://www.w3.org/2005/07/scxml" localName="scxml"/>
  </mime-type>
  <mime-type type="application/x-tickfsm-recording">
    <comment>TickFSM recording</comment>
    <icon name="tickfsm"/>
    <glob pattern="*.tickrec"/>
  </mime-type>
</mime-info>
