import { createSystem, defaultBaseConfig, defineConfig } from '@chakra-ui/react';
import { chakraConfig } from './chakra-config.ts';
import { colors } from './colors.ts';

const px = (size: number) => ({ value: `${size / 16}rem` });

const outlined = { borderColor: 'border.emphasized', bg: 'bg' };

const floating = { borderWidth: '1px', borderRadius: 'l3', boxShadow: 'floating' };

const config = defineConfig({
  globalCss: {
    'html.light': { colorScheme: 'light' },
    'html.dark': { colorScheme: 'dark' },
    body: { textStyle: 'sm' },
    '*': { scrollbarWidth: 'thin', scrollbarColor: '{colors.border.emphasized} transparent' },
    '*::selection': { bg: 'accent.emphasized' },
    '*::placeholder, *[data-placeholder]': { color: 'fg.subtle' },
    ':focus-visible': { outline: '2px solid {colors.accent.focusRing}', outlineOffset: '-2px' },
    // Code stands in all kinds of elements, and `!=` must look as it was typed.
    'body, code, pre, kbd, input, textarea': { fontVariantLigatures: 'none' },
    '.lucide': { width: '1rem', height: '1rem', flexShrink: 0, strokeWidth: 1.75 },
  },
  theme: {
    // Where three panes fit side by side.
    breakpoints: { '2xl': '1720px' },
    tokens: {
      fonts: {
        body: { value: '"Inter Variable", system-ui, sans-serif' },
        heading: { value: '{fonts.body}' },
        mono: { value: '"JetBrains Mono Variable", ui-monospace, monospace' },
      },
      fontSizes: { '2xs': px(11), xs: px(12), sm: px(13), md: px(14), lg: px(16), xl: px(20), '2xl': px(24) },
      cursor: {
        menuitem: { value: 'pointer' },
        checkbox: { value: 'pointer' },
        option: { value: 'pointer' },
      },
    },
    semanticTokens: {
      colors,
      radii: { l1: px(4), l2: px(6), l3: px(8) },
      shadows: {
        floating: {
          value: { _light: '0 6px 24px rgb(20 22 30 / 12%)', _dark: '0 8px 28px rgb(0 0 0 / 55%)' },
        },
      },
    },
    // Controls are 32px high by default, and 28px at size `xs`.
    recipes: {
      // A plain <Button> is quiet. The one main action of a screen is variant="solid".
      button: {
        variants: {
          size: {
            xs: { h: '7', minW: '7', px: '2', gap: '1.5' },
            sm: { h: '8', minW: '8', px: '3', gap: '1.5' },
          },
          variant: { solid: { colorPalette: 'accent' } },
        },
        defaultVariants: { size: 'sm', variant: 'outline' },
      },
      input: {
        variants: {
          size: { xs: { '--input-height': 'sizes.7' }, sm: { '--input-height': 'sizes.8' } },
          variant: { outline: outlined },
        },
        defaultVariants: { size: 'sm' },
      },
      textarea: { variants: { variant: { outline: outlined } }, defaultVariants: { size: 'sm' } },
      heading: { base: { letterSpacing: '-0.011em' }, defaultVariants: { size: 'md' } },
      link: {
        base: {
          colorPalette: 'accent',
          // Within a sentence, colour alone would not mark it for everyone.
          'p &, [role=note] &, [role=alert] &': {
            textDecoration: 'underline',
            textUnderlineOffset: '3px',
            textDecorationColor: 'currentColor/40',
          },
        },
      },
      kbd: {
        base: { fontFamily: 'body', wordSpacing: 'normal' },
        defaultVariants: { size: 'sm', variant: 'outline' },
      },
    },
    slotRecipes: {
      nativeSelect: {
        slots: [],
        variants: {
          size: {
            xs: { root: { '--select-field-height': 'sizes.7' } },
            sm: { root: { '--select-field-height': 'sizes.8' } },
          },
          variant: { outline: { field: outlined } },
        },
        defaultVariants: { size: 'sm' },
      },
      checkbox: { slots: [], base: { root: { colorPalette: 'accent' } }, defaultVariants: { size: 'sm' } },
      switch: { slots: [], base: { root: { colorPalette: 'accent' } }, defaultVariants: { size: 'sm' } },
      radioGroup: { slots: [], base: { root: { colorPalette: 'accent' } }, defaultVariants: { size: 'sm' } },
      menu: { slots: [], base: { content: floating } },
      combobox: { slots: [], base: { content: floating } },
      popover: { slots: [], base: { content: floating } },
      dialog: { slots: [], base: { content: floating } },
    },
  },
});

export const system = createSystem(defaultBaseConfig, chakraConfig, config);
