import { Box, Flex, type FlexProps, Image } from '@chakra-ui/react';
import { Download, Maximize2, Minus, Plus } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import { Button, IconButton } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { saveFile } from './save-file.ts';
import { Notice } from './states.tsx';
import { useZoom, ZOOM_STEP } from './zoom.ts';

interface DiagramProps extends FlexProps {
  title: string;
  svg: string;
}

/** As an image, an SVG can run no script and load nothing. A `data:` address also keeps it out of our origin. */
const addressOf = (svg: string) =>
  `data:image/svg+xml,${encodeURIComponent(svg.replace(/\p{Surrogate}/gu, '\ufffd'))}`;

function Tool({ label, onClick, children }: { label: string; onClick: () => void; children: ReactNode }) {
  return (
    <IconButton size="xs" variant="ghost" aria-label={label} title={label} onClick={onClick}>
      {children}
    </IconButton>
  );
}

function Canvas({ title, svg, children, ...rest }: DiagramProps) {
  const src = useMemo(() => addressOf(svg), [svg]);
  const { frame, scale, width, zoomBy, fit, measure, dragging } = useZoom();
  const [broken, setBroken] = useState(false);
  const keys: Record<string, () => void> = {
    '+': () => zoomBy(ZOOM_STEP),
    '=': () => zoomBy(ZOOM_STEP),
    '-': () => zoomBy(1 / ZOOM_STEP),
    '0': fit,
  };
  function onKeyDown(event: KeyboardEvent) {
    const action = event.ctrlKey || event.metaKey ? undefined : keys[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
  const download = () =>
    saveFile(`${title.replace(/[^\p{L}\d.]+/gu, '-')}.svg`, new Blob([svg], { type: 'image/svg+xml' }));

  if (broken)
    return (
      <Notice tone="error" m="3">
        This diagram is not a valid image.
      </Notice>
    );
  return (
    <Flex position="relative" minW="0" minH="0" {...rest}>
      <Flex
        ref={frame}
        role="group"
        aria-label={`${title}. Zoom with plus and minus, and move with the arrow keys`}
        tabIndex={0}
        flex="1"
        minW="0"
        overflow="auto"
        bg="bg"
        cursor="grab"
        _active={{ cursor: 'grabbing' }}
        onKeyDown={onKeyDown}
        {...dragging}
      >
        <Box m="auto" p="4" pb="12" flexShrink="0">
          <Image
            src={src}
            alt={title}
            draggable={false}
            maxW="none"
            userSelect="none"
            // Diagrams are drawn for paper. In the dark they keep their hues, and their white becomes the page.
            bg="white"
            _dark={{ filter: 'invert(1) hue-rotate(180deg)', mixBlendMode: 'screen' }}
            style={{ width }}
            onLoad={({ currentTarget }) => measure(currentTarget)}
            onError={() => setBroken(true)}
          />
        </Box>
      </Flex>
      <Flex position="absolute" bottom="3" insetEnd="4" p="0.5" bg="bg" borderWidth="1px" borderRadius="l2">
        <Tool label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)}>
          <Minus />
        </Tool>
        <Button
          size="xs"
          variant="ghost"
          w="12"
          title="Fit"
          aria-label={`Fit, now ${Math.round(scale * 100)}%`}
          onClick={fit}
        >
          {Math.round(scale * 100)}%
        </Button>
        <Tool label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)}>
          <Plus />
        </Tool>
        <Tool label="Download as SVG" onClick={download}>
          <Download />
        </Tool>
        {children}
      </Flex>
    </Flex>
  );
}

/** An SVG from a check, to zoom, pan, enlarge and download. Give it a height, or make it a flex child. */
export function Diagram({ title, svg, ...rest }: DiagramProps) {
  const [enlarged, setEnlarged] = useState(false);
  return (
    <>
      <Canvas key={svg} title={title} svg={svg} {...rest}>
        <Tool label="Enlarge" onClick={() => setEnlarged(true)}>
          <Maximize2 />
        </Tool>
      </Canvas>
      {enlarged && (
        <Dialog size="cover" title={title} onClose={() => setEnlarged(false)}>
          <Canvas
            title={title}
            svg={svg}
            flex="1"
            borderTopWidth="1px"
            borderBottomRadius="l3"
            overflow="hidden"
          />
        </Dialog>
      )}
    </>
  );
}
