import { COLUMNS } from "./terrain.js";

export const PARALLAX = [0.05, 0.2, 0.45];

function tilesetOf(name, { tiles, image }) {
  const described = tiles.flatMap(({ kind, polygon, animation }, id) => {
    if (!kind && !polygon && !animation) return [];
    const shape = { id: 1, x: 0, y: 0, polygon: polygon?.map(([x, y]) => ({ x, y })) };
    return {
      id,
      type: kind,
      objectgroup: polygon && { type: "objectgroup", objects: [shape] },
      animation: animation?.map((gid) => ({ tileid: gid - 1, duration: 180 })),
    };
  });
  return {
    type: "tileset",
    version: "1.10",
    name,
    tilewidth: 16,
    tileheight: 16,
    margin: 0,
    spacing: 0,
    columns: COLUMNS,
    tilecount: (image.width * image.height) / 256,
    image: `${name}-tiles.png`,
    imagewidth: image.width,
    imageheight: image.height,
    tiles: described,
  };
}

/** A map in Tiled's XML, with its tileset in a file of its own. */
export function tiledFiles({ name, title, width, height, objects }, terrain) {
  let layerId = 0;
  const images = PARALLAX.map(
    (ratio, i) =>
      ` <imagelayer id="${++layerId}" name="Backdrop ${i + 1}" parallaxx="${ratio}" repeatx="1">\n  <image source="${name}-backdrop-${i + 1}.png" width="256" height="256"/>\n </imagelayer>`,
  );
  const layers = Object.entries(terrain.layers).map(([layer, gids]) => {
    const rows = Array.from({ length: height }, (_, row) =>
      gids.slice(row * width, (row + 1) * width).join(),
    );
    return ` <layer id="${++layerId}" name="${layer}" width="${width}" height="${height}">\n  <data encoding="csv">\n${rows.join(",\n")}\n</data>\n </layer>`;
  });
  const things = objects.map(({ kind, column, row, properties }, i) => {
    const start = `  <object id="${i + 1}" type="${kind}" x="${column * 16}" y="${row * 16}" width="16" height="16"`;
    const list = Object.entries(properties).map(
      ([key, value]) => `<property name="${key}" type="int" value="${value}"/>`,
    );
    return list.length
      ? `${start}>\n   <properties>${list.join("")}</properties>\n  </object>`
      : `${start}/>`;
  });
  const map = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<map version="1.10" orientation="orthogonal" renderorder="right-down" width="${width}" height="${height}" tilewidth="16" tileheight="16" infinite="0" nextlayerid="${layerId + 2}" nextobjectid="${objects.length + 1}">`,
    ` <properties><property name="title" value="${title}"/></properties>`,
    ` <tileset firstgid="1" source="${name}.tsj"/>`,
    ...images,
    ...layers,
    ` <objectgroup id="${layerId + 1}" name="Things">`,
    ...things,
    " </objectgroup>",
    "</map>\n",
  ];
  return { [`${name}.tmx`]: map.join("\n"), [`${name}.tsj`]: tilesetOf(name, terrain) };
}
