<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="5" columns="5">
 <image source="tiles.png" width="80" height="16"/>
 <tile id="0"><objectgroup><object id="1" x="0" y="0.1" width="16" height="15.9"/></objectgroup></tile>
 <tile id="1"><objectgroup><object id="1" x="0" y="0" width="8" height="4"/></objectgroup></tile>
 <tile id="2" type="ice">
  <properties><property name="solid" type="bool" value="true"/><property name="friction" type="float" value="0"/></properties>
 </tile>
 <tile id="3"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,0 16,-16"/></object></objectgroup></tile>
</tileset>
