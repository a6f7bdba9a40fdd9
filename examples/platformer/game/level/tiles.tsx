<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="15" columns="15">
 <image source="tiles.png" width="240" height="16"/>
 <tile id="0">
  <properties><property name="solid" type="bool" value="true"/><property name="tag" type="int" value="0"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="solid" type="bool" value="true"/><property name="tag" type="int" value="1"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="tag" type="int" value="2"/></properties>
  <objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,0 16,-16"/></object></objectgroup>
 </tile>
 <tile id="3">
  <properties><property name="tag" type="int" value="3"/></properties>
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,0 0,16 16,16"/></object></objectgroup>
 </tile>
 <tile id="4">
  <properties><property name="oneWay" type="bool" value="true"/><property name="tag" type="int" value="4"/></properties>
  <objectgroup><object id="1" x="0" y="0" width="16" height="5"/></objectgroup>
 </tile>
 <tile id="5" type="crate">
  <properties><property name="bodyType" value="dynamic"/><property name="tag" type="int" value="5"/></properties>
 </tile>
 <tile id="6" type="lift">
  <properties><property name="bodyType" value="kinematic"/><property name="tag" type="int" value="6"/></properties>
 </tile>
 <tile id="7" type="coin">
  <properties><property name="sensor" type="bool" value="true"/><property name="tag" type="int" value="7"/></properties>
  <objectgroup><object id="1" x="3" y="3" width="10" height="10"><ellipse/></object></objectgroup>
 </tile>
 <tile id="8" type="flag">
  <properties><property name="solid" type="bool" value="true"/><property name="sensor" type="bool" value="true"/><property name="tag" type="int" value="8"/></properties>
 </tile>
 <tile id="12">
  <properties><property name="solid" type="bool" value="true"/><property name="tag" type="int" value="12"/></properties>
 </tile>
</tileset>
